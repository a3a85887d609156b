package io.schedlint.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.document.json.Json;
import io.schedlint.engine.Submission;
import io.schedlint.kube.read.KueueObjects;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.SubmittedObjects;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Io;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A Job's review among 1,000 ClusterQueues and 10,000 pending Workloads, against that of a Job that is not queued. */
final class QueueBenchmark {
    private static final int QUEUES = 1000;
    private static final int PENDING = 10_000;
    private static final int TURNS = 10;
    private static final int REVIEWS = 500;

    private QueueBenchmark() {}

    /** All queues share one cohort. Half of the pending Workloads are in the queue of namespace shop, whose quota is in use. */
    static List<ObjectNode> objects() {
        List<ObjectNode> objects = new ArrayList<>(List.of(Queues.object("ResourceFlavor", "any", "spec: {}")));
        for (int index = 0; index < QUEUES; index++) {
            String namespace = index == 0 ? "shop" : "team-" + index;
            String queue = Queues.clusterQueue(
                            "queue-" + index,
                            index == 0 ? "any 8 used=8 borrowingLimit=0" : "any 8 used=4",
                            "cohortName: all")
                    .toString();
            objects.add((ObjectNode) TestDocuments.parse(queue.replace("nvidia.com/gpu", "cpu")));
            objects.add(Queues.localQueue(namespace, "training", "queue-" + index));
        }
        objects.add(Queues.localQueue("shop", "free", "queue-1"));
        for (int index = 0; index < PENDING; index++) {
            objects.add(Queues.pending((index % 2 == 0 ? "shop" : "team-" + index % QUEUES) + "/pending-" + index, 0));
        }
        return objects;
    }

    static void run(BenchmarkTable table, ClusterView cluster) {
        ViewEditor editor = cluster.edit();
        objects()
                .forEach(object -> editor.put(Objects.requireNonNull(StoredObjects.read(
                                Objects.requireNonNull(WatchedKinds.find(
                                        Queues.API, object.get("kind").asText())),
                                object)
                        .object())));
        editor.put(Objects.requireNonNull(
                StoredObjects.read(KueueObjects.CONFIGURATION, Queues.configuration(Queues.FRAMEWORKS))
                        .object()));
        ClusterView view = editor.build().warm();
        Map<String, Verdict> queues =
                Map.of("", Verdict.SCHEDULABLE, "free", Verdict.SCHEDULABLE, "training", Verdict.WAITS);
        Map<String, Double> micros = new HashMap<>();
        // In turns, and the best of each, since the machine's speed changes.
        for (int turn = 0; turn < TURNS; turn++) {
            queues.forEach((queue, verdict) ->
                    micros.merge(queue, micros(queue.isEmpty() ? cluster : view, queue, verdict), Math::min));
        }
        double plain = micros.get("");
        Map.of("admitted", "free", "waiting, with its fixes", "training")
                .forEach((title, queue) -> table.atMost(
                        "a queued Job / a plain one: " + title,
                        micros.get(queue) / plain,
                        5,
                        "%.0f us / %.0f us",
                        micros.get(queue),
                        plain));
    }

    /** The time includes reading the Job, as a review's does. */
    private static double micros(ClusterView view, String queue, Verdict expected) {
        ObjectNode job =
                Scenario.workload("Job", "parallelism: 2, suspend: " + !queue.isEmpty(), "requests: {cpu: 100m}");
        String text = (queue.isEmpty() ? job : Queues.in(queue, job)).toString();
        long start = System.nanoTime();
        for (int review = 0; review < REVIEWS; review++) {
            Workload workload = SubmittedObjects.workload(
                    WatchedKinds.of(Kind.JOB),
                    Io.unchecked(() -> Json.read(text.getBytes(StandardCharsets.UTF_8))),
                    "shop");
            Judgement judgement = Advisor.judge(
                    view, Submission.create(workload), new Advisor.Options(Duration.ofSeconds(10), false, 1));
            if (judgement.verdict() != expected) {
                throw new IllegalStateException("wrong answer: " + judgement);
            }
        }
        return (System.nanoTime() - start) / 1e3 / REVIEWS;
    }
}
