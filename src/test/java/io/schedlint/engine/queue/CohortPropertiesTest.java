package io.schedlint.engine.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random trees of three cohorts and four ClusterQueues, with random quota, limits and usage. */
class CohortPropertiesTest {
    private static final FlavorResource GPUS = new FlavorResource("a100", "nvidia.com/gpu");
    private static final List<String> QUEUES = List.of("research", "second", "third", "fourth");

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    /** The same seed gives the same tree, whatever the usage. */
    private static Scenario tree(int seed, IntUnaryOperator usage) {
        Random random = new Random(seed);
        Scenario cluster = Queues.cluster("a100 0", "")
                .with(Queues.object("Cohort", "left", "spec: {parentName: root}"))
                .with(Queues.object("Cohort", "right", "spec: {parentName: root}"));
        for (int index = 0; index < QUEUES.size(); index++) {
            int nominal = random.nextInt(5);
            String limits = (random.nextBoolean() ? " lendingLimit=" + random.nextInt(nominal + 1) : "")
                    + (random.nextBoolean() ? " borrowingLimit=" + random.nextInt(6) : "");
            String cohort = List.of("left", "right", "root").get(random.nextInt(3));
            cluster.with(Queues.clusterQueue(
                    QUEUES.get(index),
                    "a100 " + nominal + limits + " used=" + usage.applyAsInt(index),
                    "cohortName: " + cohort));
        }
        return cluster;
    }

    private static ClusterQueue queue(ClusterView view, String name) {
        return view.find(ObjectKey.of(Kueue.CLUSTER_QUEUE, name), ClusterQueue.class);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void reservingInTheLedgerEqualsReadingTheUsageFromStatus(int seed) {
        int[] used = new Random(-seed).ints(QUEUES.size(), 0, 6).toArray();
        ClusterView empty = tree(seed, index -> 0).view();
        ClusterView busy = tree(seed, index -> used[index]).view();

        CohortLedger reserved = new CohortLedger(empty.queues().cohorts(), false);
        for (int index = 0; index < used.length; index++) {
            reserved.change(queue(empty, QUEUES.get(index)), Map.of(GPUS, 1000L * used[index]), 1);
        }

        CohortLedger read = new CohortLedger(busy.queues().cohorts(), false);
        for (String name : QUEUES) {
            assertThat(reserved.available(queue(empty, name), GPUS))
                    .as(name)
                    .isEqualTo(read.available(queue(busy, name), GPUS));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aJobIsNeverAdmittedOnlyIfEmptyQueuesDoNotAdmitIt(int seed) {
        int[] used = new Random(-seed).ints(QUEUES.size(), 0, 4).toArray();
        ObjectNode job = Queues.job(1 + seed % 7, "");

        Verdict whenEmpty = tree(seed, index -> 0).judge(job).verdict();
        Verdict whenBusy = tree(seed, index -> used[index]).judge(job).verdict();

        assertThat(whenEmpty).isIn(Verdict.SCHEDULABLE, Verdict.NEVER);
        assertThat(whenBusy == Verdict.NEVER).isEqualTo(whenEmpty == Verdict.NEVER);
    }
}
