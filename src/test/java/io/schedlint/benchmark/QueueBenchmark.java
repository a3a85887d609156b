package io.schedlint.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Queues;
import io.schedlint.testing.Scenario;
import io.schedlint.testing.TestDocuments;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Job's review among 1,000 ClusterQueues and 10,000 pending Workloads, against that of a Job that is not queued. */
final class QueueBenchmark {
    private static final int QUEUES = 1000;
    private static final int PENDING = 10_000;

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

    /** The three Jobs take turns, and the first half of the time is a warm-up. */
    static void run(BenchmarkTable table, Caller caller, Duration length) {
        Map<String, Verdict> queues =
                Map.of("", Verdict.SCHEDULABLE, "free", Verdict.SCHEDULABLE, "training", Verdict.WAITS);
        Map<String, Timings> timings = new HashMap<>();
        for (int half = 0; half < 2; half++) {
            timings.clear();
            for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() < end; ) {
                queues.forEach((queue, verdict) -> {
                    ObjectNode job = Scenario.workload(
                            "Job", "parallelism: 2, suspend: " + !queue.isEmpty(), "requests: {cpu: 100m}");
                    byte[] request = Caller.request((queue.isEmpty() ? job : Queues.in(queue, job)).toString());
                    String reply = timings.computeIfAbsent(queue, first -> new Timings())
                            .time(() -> caller.send(request));
                    if (!ServerBenchmark.has(reply, verdict)) {
                        throw new IllegalStateException("wrong answer for queue " + queue + ": " + reply);
                    }
                });
            }
        }
        double plain = timings.get("").median();
        Map.of("admitted", "free", "waiting", "training").forEach((title, queue) -> {
            double queued = timings.get(queue).median();
            table.atMost("a queued Job / a plain one: " + title, queued / plain, 5, "%.3f ms / %.3f ms", queued, plain);
        });
    }
}
