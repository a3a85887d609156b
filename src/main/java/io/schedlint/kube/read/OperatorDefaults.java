package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.schedlint.document.json.Field;
import io.schedlint.document.json.Json;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * What the operators of the built-in custom kinds do that workload-kinds.yaml cannot express. A pod gets only what the
 * operator adds in every configuration, so that the predicted pod stays a lower bound.
 *
 * @param reads the fields that it needs besides the declared ones, in the notation of {@link FieldAllowList}
 */
record OperatorDefaults(String reads, Consumer<Projection> apply) {
    static final OperatorDefaults NONE = new OperatorDefaults("", unused -> {});

    private static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution";
    private static final String CLAIM =
            "{metadata{name} spec{accessModes resources storageClassName selector volumeMode}}";
    private static final String RAY = "enableInTreeAutoscaling workerGroupSpecs{+{suspend}}";
    private static final String HIBERNATION = "cnpg.io/hibernation";
    private static final String KAFKA = "strimzi.io/cluster";
    private static final String EXCLUSIVE = "exclusive-topology";
    private static final String MONITORING =
            "spec{containers{name resources} storage{emptyDir{} ephemeral{} volumeClaimTemplate" + CLAIM + "}}";
    private static final List<String> LEAST_SCALES = List.of("min-scale", "minScale", "initial-scale", "initialScale");

    /** Keyed by the name of the kind. */
    static final Map<String, OperatorDefaults> BY_TITLE = Map.ofEntries(
            of("Rollout", "spec{workloadRef{apiVersion kind name}}", OperatorDefaults::rollout),
            of("JobSet", "metadata{annotations{~" + EXCLUSIVE + "}}", OperatorDefaults::exclusive),
            of("LeaderWorkerSet", "metadata{annotations{~" + EXCLUSIVE + "}}", OperatorDefaults::leaderWorkerSet),
            of("RayCluster", "spec{" + RAY + "}", cluster -> ray(cluster, "/spec")),
            of("RayJob", "spec{rayClusterSpec{" + RAY + "}} status{jobDeploymentStatus}", OperatorDefaults::rayJob),
            of("PyTorchJob", "spec{elasticPolicy{minReplicas}}", OperatorDefaults::pyTorchJob),
            of(
                    "Service",
                    "spec{template{metadata{annotations{~" + String.join(" ~", LEAST_SCALES) + "}}}}",
                    OperatorDefaults::knative),
            of(
                    "Cluster",
                    "metadata{annotations{" + HIBERNATION
                            + "}} spec{affinity{enablePodAntiAffinity podAntiAffinityType topologyKey} storage{size storageClass pvcTemplate{}} walStorage{size storageClass pvcTemplate{}}}",
                    OperatorDefaults::postgres),
            of(
                    "KafkaNodePool",
                    "metadata{labels{" + KAFKA + "}} spec{storage{type size class volumes{type size class}}}",
                    OperatorDefaults::kafka),
            of("Prometheus", MONITORING, OperatorDefaults::monitoring),
            of("Alertmanager", MONITORING, OperatorDefaults::alertmanager),
            of("Elasticsearch", "spec{nodeSets{+{resources}}}", OperatorDefaults::elasticsearch));

    private static Map.Entry<String, OperatorDefaults> of(String title, String reads, Consumer<Projection> apply) {
        return Map.entry(title, new OperatorDefaults(reads, apply));
    }

    private static void rollout(Projection rollout) {
        Field reference = rollout.resource.at("/spec/workloadRef");
        if (!reference.isPresent()) {
            return;
        }
        Kind kind = new Kind(
                WatchedKinds.groupOf(reference.get("apiVersion").text()),
                reference.get("kind").text());
        rollout.sets.clear();
        PodSetBuilder pod = rollout.add("", null);
        pod.templateSource = new ObjectKey(
                kind, rollout.key.namespace(), reference.get("name").text());
        pod.marks.put("rollouts-pod-template-hash", "new");
        pod.count = "/spec/replicas";
        pod.replicas = rollout.resource.at(pod.count).count();
        rollout.uncertainty(
                reference.pointer(),
                "its template is that of %s %s, which was not found".formatted(kind.title(), pod.templateSource.name()),
                Unmodelled.Reach.TEMPLATE_NOT_FOUND);
        pod.rules.add(OperatorPodSet.Rule.INHERITS_TEMPLATE);
    }

    private static void exclusive(Projection job) {
        Field annotations = job.resource.at("/metadata/annotations");
        annotations.keys().stream()
                .filter(key -> key.endsWith(EXCLUSIVE))
                .forEach(key -> job.uncertainty(
                        annotations.get(key).pointer(),
                        "each group of its pods needs a domain to itself",
                        Unmodelled.Reach.HOLDS_BACK));
    }

    /** A group's size counts its leader, which is made from the workers' template unless it has its own. */
    private static void leaderWorkerSet(Projection groups) {
        exclusive(groups);
        if (groups.sets.size() == 2) {
            PodSetBuilder workers = groups.sets.get(1);
            workers.times = Math.max(0, workers.times - 1);
            groups.sets.forEach(set -> set.count = "");
        }
    }

    /** Ray's autoscaler sets the replicas itself, and guarantees only minReplicas. */
    private static void ray(Projection cluster, String spec) {
        for (Field group : cluster.resource.at(spec + "/workerGroupSpecs").elements()) {
            for (PodSetBuilder pod : cluster.sets) {
                if (pod.template.startsWith(group.pointer() + "/")) {
                    if (cluster.resource.at(spec + "/enableInTreeAutoscaling").flag()) {
                        pod.count = group.get("minReplicas").pointer();
                        pod.replicas = group.get("minReplicas").count(0);
                    }
                    pod.times = group.get("suspend").flag() ? 0 : pod.times;
                }
            }
        }
    }

    private static void rayJob(Projection job) {
        ray(job, "/spec/rayClusterSpec");
        job.isFinished = List.of("Complete", "Failed")
                .contains(job.resource.at("/status/jobDeploymentStatus").text());
        if (job.sets.isEmpty()) {
            // The job runs on an existing RayCluster.
            toleratingAll(job.add("", null));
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

    private static void knative(Projection service) {
        for (PodSetBuilder pod : service.sets) {
            pod.replicas = LEAST_SCALES.stream()
                    .map(key -> pod.at("/metadata/annotations")
                            .path("autoscaling.knative.dev/" + key)
                            .asInt(0))
                    .reduce(1, Math::max);
        }
    }

    private static void postgres(Projection cluster) {
        PodSetBuilder pod = cluster.sets.get(0);
        cluster.isSuspended = cluster.resource
                .at("/metadata/annotations")
                .get(HIBERNATION)
                .text()
                .equals("on");
        Field affinity = cluster.resource.at("/spec/affinity");
        Field enabled = affinity.get("enablePodAntiAffinity");
        if (affinity.get("podAntiAffinityType").text().equals("required") && (!enabled.isPresent() || enabled.flag())) {
            ArrayNode terms = pod.list(PodSetBuilder.ANTI_AFFINITY + REQUIRED);
            if (terms.isEmpty()) {
                pod.homes.put(
                        pod.template + PodSetBuilder.ANTI_AFFINITY + REQUIRED.replace("required", "preferred"),
                        OperatorPodSet.IMPLIED);
            }
            pod.homes.put(
                    pod.template + PodSetBuilder.ANTI_AFFINITY + REQUIRED + "/" + terms.size(),
                    "/spec/affinity/podAntiAffinityType");
            terms.addObject()
                    .put("topologyKey", affinity.get("topologyKey").word(Labels.HOSTNAME))
                    .putObject("labelSelector")
                    .set("matchLabels", Json.tree(pod.marks));
        }
        for (String storage : List.of("storage", "walStorage")) {
            Field stated = cluster.resource.get("spec").get(storage);
            if (stated.get("size").isPresent() && !stated.get("pvcTemplate").isPresent()) {
                pod.claim(storage, stated, "storageClass");
            }
        }
    }

    private static void kafka(Projection pool) {
        PodSetBuilder pod = pool.sets.get(0);
        String cluster = pool.resource.at("/metadata/labels").get(KAFKA).text();
        pod.map("/metadata/labels")
                .put(KAFKA, cluster)
                .put("strimzi.io/name", cluster + "-kafka")
                .put("app.kubernetes.io/instance", cluster)
                .put("app.kubernetes.io/name", "kafka");
        if (!pool.resource.at("/spec/template").isPresent()) {
            // The pool then uses the template of its Kafka resource, which may tolerate anything.
            toleratingAll(pod);
        }
        Field storage = pool.resource.at("/spec/storage");
        for (Field volume : storage.get("type").text().equals("jbod")
                ? storage.get("volumes").elements()
                : List.of(storage)) {
            if (volume.get("type").text().equals("persistent-claim")) {
                pod.claim("data-" + volume.index(), volume, "class");
            }
        }
    }

    /** The resource's containers are patches on the containers that the operator generates. */
    private static void monitoring(Projection server) {
        PodSetBuilder pod = server.sets.get(0);
        for (Field patch : server.resource.at("/spec/containers").elements()) {
            String container = pod.container(patch.get("name").text());
            for (String side : patch.get("resources").keys()) {
                Field amounts = patch.get("resources").get(side);
                for (String name : amounts.node().isObject() ? amounts.keys() : List.<String>of()) {
                    pod.take(
                            container + "/resources/" + side + PatchOperation.step(name),
                            amounts.get(name).pointer());
                }
            }
        }
        if (pod.times > 1) {
            // The operator may narrow the constraints to each shard.
            pod.map("/spec").remove("topologySpreadConstraints");
        }
        Field storage = server.resource.at("/spec/storage");
        if (storage.at("/volumeClaimTemplate/spec").isPresent()
                && !storage.get("emptyDir").isPresent()
                && !storage.get("ephemeral").isPresent()) {
            pod.copy(pod.claim("db") + "/spec", "/spec/storage/volumeClaimTemplate/spec");
        }
    }

    private static void alertmanager(Projection server) {
        monitoring(server);
        PodSetBuilder pod = server.sets.get(0);
        if (pod.at("/spec/containers/0/resources").findPath("memory").isMissingNode()) {
            pod.map("/spec/containers/0/resources/requests").put("memory", "200Mi");
        }
    }

    private static void elasticsearch(Projection cluster) {
        for (PodSetBuilder pod : cluster.sets) {
            String resources = pod.container("elasticsearch") + "/resources";
            JsonNode beside = cluster.resource.node().at(pod.template.replace("/podTemplate", "/resources"));
            if (pod.at(resources).isEmpty() && beside.isEmpty()) {
                pod.map(resources + "/requests").put("memory", "2Gi");
                pod.map(resources + "/limits").put("memory", "2Gi");
            }
            if (cluster.resource.node().at(pod.claims).isEmpty()
                    && !pod.at("/spec/volumes").findValuesAsText("name").contains("elasticsearch-data")) {
                pod.mapAt(pod.claim("elasticsearch-data") + "/spec/resources/requests")
                        .put("storage", "1Gi");
            }
        }
    }

    private static void toleratingAll(PodSetBuilder pod) {
        pod.list("/spec/tolerations").addObject().put("operator", "Exists");
    }
}
