package io.schedlint.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Submission;
import io.schedlint.engine.scaleup.Autoscaled;
import io.schedlint.kube.manifest.Bundle;
import io.schedlint.kube.read.StoredObjects;
import io.schedlint.kube.read.WatchedKinds;
import io.schedlint.model.Labels;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.settings.Settings;
import io.schedlint.model.workload.Workload;
import io.schedlint.testing.Scenario;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A review that simulates a scale-up of 100 nodes, against the review's budget. The first run of each counts too. */
final class ScaleUpBenchmark {
    private static final int NEW_NODES = 100;
    private static final int RUNS = 10;
    private static final int DAEMON_SETS = 8;

    private static final String FOR_KARPENTER = "nodeSelector: {karpenter.sh/nodepool: default}, requests: {cpu: 3}, ";
    private static final String FOR_A_GROUP = "nodeSelector: {pool: batch}, requests: {cpu: 3}, ";

    private ScaleUpBenchmark() {}

    static void run(BenchmarkTable table, ClusterView cluster) {
        ViewEditor editor = cluster.edit();
        autoscalers()
                .objects()
                .forEach(object -> editor.put(Objects.requireNonNull(StoredObjects.read(
                                Objects.requireNonNull(
                                        WatchedKinds.titled(object.get("kind").asText())),
                                object)
                        .object())));
        ClusterView view = editor.build().warm();
        String spread = Scenario.spread(Labels.ZONE, "");
        Map<String, ObjectNode> workloads = new LinkedHashMap<>();
        workloads.put(
                "Karpenter, one pod on each",
                Scenario.deployment(NEW_NODES, FOR_KARPENTER + Scenario.ONE_PER_NODE + ", " + spread));
        workloads.put("Karpenter, one at a time", statefulSet(FOR_KARPENTER + Scenario.ONE_PER_NODE + ", " + spread));
        workloads.put("cluster-autoscaler", Scenario.deployment(NEW_NODES + 1, FOR_A_GROUP));
        long budget = Settings.DEFAULTS.reviewBudgetMillis();
        workloads.forEach((title, manifest) -> {
            double[] millis = IntStream.range(0, RUNS)
                    .mapToDouble(unused -> millis(view, manifest))
                    .sorted()
                    .toArray();
            table.below(
                    NEW_NODES + " new nodes / the budget: " + title,
                    millis[RUNS - 1] / budget,
                    1,
                    "slowest %.0f ms, median %.0f ms",
                    millis[RUNS - 1],
                    millis[RUNS / 2]);
        });
    }

    private static Scenario autoscalers() {
        Scenario objects = Autoscaled.nodePool(
                        Autoscaled.clusterAutoscaler("batch-1 pool=batch", "batch 1 500"),
                        "default",
                        "",
                        "limits: {cpu: 1000},")
                .with(
                        "storage.k8s.io/v1",
                        "StorageClass",
                        "disk",
                        "provisioner: disk.example, volumeBindingMode: WaitForFirstConsumer")
                .with("storage.k8s.io/v1", "CSIDriver", "disk.example", "");
        IntStream.range(0, DAEMON_SETS).forEach(index -> {
            ObjectNode agent =
                    Autoscaled.named("agent-" + index, Scenario.workload("DaemonSet", "", "requests: {cpu: 50m}"));
            agent.withObject("/metadata").put("namespace", "kube-system");
            objects.with(agent);
        });
        return objects;
    }

    private static ObjectNode statefulSet(String pod) {
        return Scenario.workload(
                "StatefulSet",
                "replicas: " + NEW_NODES
                        + ", volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]",
                pod);
    }

    private static double millis(ClusterView view, ObjectNode manifest) {
        Workload workload =
                (Workload) Bundle.objects(manifest.toString(), "default").get(0);
        long start = System.nanoTime();
        Judgement judgement =
                Advisor.judge(view, Submission.create(workload), new Advisor.Options(Duration.ofSeconds(10), false, 1));
        double millis = (System.nanoTime() - start) / 1e6;
        if (judgement.scaleUp().stream().mapToInt(AddedNodes::nodes).sum() != NEW_NODES) {
            throw new IllegalStateException("wrong answer: " + judgement);
        }
        return millis;
    }
}
