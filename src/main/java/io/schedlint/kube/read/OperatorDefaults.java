package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import io.schedlint.model.workload.Unmodelled;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the operators of the built-in custom kinds do that workload-kinds.yaml cannot express. A pod gets only what the
 * operator adds in every configuration, so that the predicted pod stays a lower bound. An operator with many such rules
 * has a class of its own.
 *
 * @param reads the fields that it needs besides the declared ones, in the notation of {@link FieldAllowList}
 */
record OperatorDefaults(String reads, Consumer<Projection> apply) {
    static final OperatorDefaults NONE = new OperatorDefaults("", unused -> {});

    private static final String ROLLOUT = """
            spec{workloadRef{apiVersion kind name scaleDown} strategy{blueGreen{activeMetadata{labels} previewMetadata{labels}}
            canary{stableMetadata{labels} canaryMetadata{labels} trafficRouting{} dynamicStableScale}}}""";

    /** Keyed by the name of the kind. */
    static final Map<String, OperatorDefaults> BY_TITLE = Map.ofEntries(
            of("Rollout", ROLLOUT, OperatorDefaults::rollout),
            of("ScaledJob", "spec{minReplicaCount maxReplicaCount jobTargetRef{suspend}}", OperatorDefaults::scaledJob),
            of("LeaderWorkerSet", "", OperatorDefaults::leaderWorkerSet),
            of("RayCluster", RayDefaults.CLUSTER_FIELDS, RayDefaults::cluster),
            of("RayJob", RayDefaults.JOB_FIELDS, RayDefaults::job),
            of("PyTorchJob", "spec{elasticPolicy{minReplicas}}", OperatorDefaults::pyTorchJob),
            of("Service", KnativeDefaults.FIELDS, KnativeDefaults::service),
            of("Cluster", PostgresDefaults.FIELDS, PostgresDefaults::cluster),
            of("Kafka", StrimziDefaults.KAFKA_FIELDS, StrimziDefaults::kafka),
            of("KafkaNodePool", StrimziDefaults.POOL_FIELDS, StrimziDefaults::pool),
            of("Prometheus", MonitoringDefaults.FIELDS, MonitoringDefaults::prometheus),
            of("Alertmanager", MonitoringDefaults.FIELDS, MonitoringDefaults::alertmanager),
            of("Elasticsearch", ElasticsearchDefaults.FIELDS, ElasticsearchDefaults::cluster));

    private static Map.Entry<String, OperatorDefaults> of(String title, String reads, Consumer<Projection> apply) {
        return Map.entry(title, new OperatorDefaults(reads, apply));
    }

    private static void rollout(Projection rollout) {
        Field reference = rollout.resource.at("/spec/workloadRef");
        if (reference.isPresent()) {
            borrow(rollout, reference);
        }
        Field blueGreen = rollout.resource.at("/spec/strategy/blueGreen");
        Field canary = rollout.resource.at("/spec/strategy/canary");
        for (PodSetBuilder pod : rollout.sets) {
            if (blueGreen.isPresent()
                    || (canary.get("trafficRouting").isPresent()
                            && !canary.get("dynamicStableScale").flag())) {
                pod.rules.add(Rule.KEEPS_OLD_PODS);
            }
            Stream.of(
                            blueGreen.get("activeMetadata"),
                            blueGreen.get("previewMetadata"),
                            canary.get("stableMetadata"),
                            canary.get("canaryMetadata"))
                    .forEach(metadata ->
                            pod.possibleLabels.addAll(metadata.get("labels").keys()));
        }
    }

    private static void borrow(Projection rollout, Field reference) {
        Kind kind = new Kind(
                WatchedKinds.groupOf(reference.get("apiVersion").text()),
                reference.get("kind").text());
        rollout.sets.clear();
        PodSetBuilder pod = rollout.add("", null);
        pod.templateSource = new ObjectKey(
                kind, rollout.key.namespace(), reference.get("name").text());
        pod.rules.add(Rule.INHERITS_TEMPLATE);
        if (reference.get("scaleDown").text().equals("progressively")) {
            pod.rules.add(Rule.REPLACES_SOURCE_PODS);
        }
        pod.marks.put("rollouts-pod-template-hash", "new");
        pod.count = "/spec/replicas";
        pod.replicas = rollout.resource.at(pod.count).count();
        rollout.uncertainty(
                reference.pointer(),
                "the pod template comes from %s %s, which was not found"
                        .formatted(kind.title(), pod.templateSource.name()),
                Unmodelled.Reach.TEMPLATE_NOT_FOUND);
    }

    /** KEDA keeps the minimum number of Jobs running, and starts one more for an event unless the maximum is zero. */
    private static void scaledJob(Projection scaled) {
        Field spec = scaled.resource.get("spec");
        scaled.isSuspended = spec.at("/jobTargetRef/suspend").flag();
        int jobs = Math.min(
                Math.max(1, spec.get("minReplicaCount").count(0)),
                spec.get("maxReplicaCount").count(100));
        scaled.sets.forEach(pod -> pod.times = jobs);
    }

    /** A group's size counts its leader, which is made from the workers' template unless it has its own. */
    private static void leaderWorkerSet(Projection groups) {
        if (groups.sets.size() == 2) {
            PodSetBuilder workers = groups.sets.get(1);
            workers.times = Math.max(0, workers.times - 1);
            groups.sets.forEach(set -> set.count = "");
        }
        for (JsonNode claim : groups.resource.node().at("/spec/leaderWorkerTemplate/volumeClaimTemplates")) {
            if (claim.path("spec") instanceof ObjectNode spec) {
                // The operator copies only these fields.
                spec.retain("accessModes", "storageClassName", "volumeMode", "resources");
            }
        }
    }

    private static void pyTorchJob(Projection job) {
        Field least = job.resource.at("/spec/elasticPolicy/minReplicas");
        for (PodSetBuilder pod : job.sets) {
            if (least.isPresent() && pod.name.equals("worker")) {
                pod.replicas = Math.min(least.count(1), Objects.requireNonNullElse(pod.replicas, 1));
            }
        }
    }
}
