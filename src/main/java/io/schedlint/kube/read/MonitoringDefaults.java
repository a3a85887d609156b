package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.workload.PatchOperation;
import io.schedlint.model.workload.Unmodelled;
import java.util.List;

/** What the Prometheus Operator does with a Prometheus and an Alertmanager. */
final class MonitoringDefaults {
    private static final String PATCH = "{name resources restartPolicy ports{containerPort hostPort hostIP protocol}} ";
    static final String FIELDS = "spec{containers" + PATCH + "initContainers" + PATCH
            + "hostNetwork listenLocal thanos{resources} volumes" + PodSetBuilder.VOLUME
            + " storage{emptyDir{} ephemeral"
            + PodSetBuilder.EPHEMERAL + " volumeClaimTemplate{" + Storage.CLAIM_FIELDS + "}}}";

    private static final String MAIN = "/spec/containers/0";
    private static final String SHARD = "operator.prometheus.io/shard";
    private static final String ALERTMANAGER_MEMORY = "200Mi";

    private MonitoringDefaults() {}

    static void prometheus(Projection server) {
        PodSetBuilder pod = server.sets.get(0);
        Field spec = server.resource.get("spec");
        pod.times = Math.max(1, pod.times);
        if (pod.times == 1) {
            pod.label(SHARD, "0");
        }
        if (spec.get("thanos").isPresent()) {
            pod.take(pod.container("thanos-sidecar") + "/resources", "/spec/thanos/resources");
        }
        spec.get("topologySpreadConstraints").elements().forEach(constraint -> addSelectors(pod, constraint));
        complete(pod, spec, spec.get("listenLocal").flag() ? List.of() : List.of(9090));
    }

    static void alertmanager(Projection server) {
        PodSetBuilder pod = server.sets.get(0);
        Field spec = server.resource.get("spec");
        boolean isDefaulted = !spec.at("/resources/requests/memory").isPresent();
        if (isDefaulted) {
            // A limit does not become the request here, as it would in a pod.
            pod.map(MAIN + "/resources/requests").put("memory", ALERTMANAGER_MEMORY);
        }
        complete(pod, spec, spec.get("listenLocal").flag() ? List.of(9094) : List.of(9093, 9094));
        Field resources = server.resource.at(pod.template + MAIN + "/resources");
        Field limit = resources.at("/limits/memory");
        if (isDefaulted
                && limit.isPresent()
                && resources.at("/requests/memory").quantity().exceeds(limit.quantity())) {
            pod.uncertainty(
                    "/spec/resources",
                    "the operator requests " + ALERTMANAGER_MEMORY
                            + " of memory unless a request is set, and the API server refuses a request above the limit",
                    Unmodelled.Reach.HOLDS_BACK);
        }
    }

    /** With additionalLabelSelectors, the operator adds its pods' labels to the constraint's selector. */
    private static void addSelectors(PodSetBuilder pod, Field written) {
        Field which = written.get("additionalLabelSelectors");
        if (!which.isPresent()) {
            return;
        }
        String constraint = "/spec/topologySpreadConstraints/" + written.index();
        pod.marks.forEach(pod.map(constraint + "/labelSelector/matchLabels")::put);
        if (pod.times > 1
                && which.text().equals("OnShard")
                && !written.get("whenUnsatisfiable").text().equals("ScheduleAnyway")) {
            // All shards are one pod set here, and must not count each other's pods.
            pod.map(constraint).put("whenUnsatisfiable", "ScheduleAnyway").remove("minDomains");
            pod.uncertainty(
                    which.pointer(),
                    "additionalLabelSelectors spreads each shard separately, which schedlint does not simulate",
                    Unmodelled.Reach.HOLDS_BACK);
        }
    }

    /** @param ports those of the main container */
    private static void complete(PodSetBuilder pod, Field spec, List<Integer> ports) {
        for (String list : List.of("containers", "initContainers")) {
            spec.get(list).elements().forEach(patch -> patch(pod, list, patch));
        }
        if (spec.get("hostNetwork").flag()) {
            pod.take("/spec/hostNetwork", "/spec/hostNetwork");
            if (pod.at(MAIN + "/ports").isEmpty()) {
                ports.forEach(port -> pod.list(MAIN + "/ports").addObject().put("containerPort", port));
            }
        }
        pod.volumes(spec.get("volumes"));
        Field storage = spec.get("storage");
        if (storage.get("emptyDir").isPresent()) {
            return;
        }
        pod.ephemeralVolume("db", storage.get("ephemeral"));
        if (!storage.get("ephemeral").isPresent()
                && storage.at("/volumeClaimTemplate/spec").isPresent()) {
            String claim = pod.claim("db");
            pod.copy(claim + "/spec", "/spec/storage/volumeClaimTemplate/spec");
            pod.copy(claim + "/metadata/annotations", "/spec/storage/volumeClaimTemplate/metadata/annotations");
        }
    }

    /** The resource's containers are merged into those of the same name that the operator generates. */
    private static void patch(PodSetBuilder pod, String list, Field patch) {
        Field resources = patch.get("resources");
        boolean isReloader = patch.get("name").text().endsWith("config-reloader");
        if (isReloader && resources.keys().isEmpty()) {
            return;
        }
        String container = pod.container(list, patch.get("name").text());
        pod.homes.putIfAbsent(pod.template + container + "/resources", resources.pointer());
        if (isReloader) {
            // These are the operator's defaults, which keep a patched limit from becoming the request.
            pod.map(container + "/resources/requests").put("cpu", "10m").put("memory", "50Mi");
        }
        for (String side : List.of("requests", "limits")) {
            for (String name : resources.get(side).keys()) {
                if (name.isEmpty()) {
                    resources.get(side).refuse("has a resource without a name");
                    continue;
                }
                pod.take(
                        container + "/resources/" + side + PatchOperation.step(name),
                        resources.get(side).get(name).pointer());
            }
        }
        pod.take(container + "/restartPolicy", patch.pointer() + "/restartPolicy");
        pod.takeOnly(container + "/ports", patch.get("ports"), "containerPort hostPort hostIP protocol");
    }
}
