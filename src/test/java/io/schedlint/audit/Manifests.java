package io.schedlint.audit;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.Settings;
import io.schedlint.workloads.Fault;
import java.time.Instant;
import java.util.List;

/** Workloads and nodes in a line each. A pod spec is given as the inside of a YAML flow mapping. */
public final class Manifests {
    private Manifests() {}

    public static String node(String name, String cpu, String labels, String spec) {
        return """
                ---
                apiVersion: v1
                kind: Node
                metadata: {name: %s, labels: {kubernetes.io/hostname: %1$s, %s}}
                spec: {%s}
                status: {allocatable: {cpu: "%s", memory: 8Gi, pods: "10"}}
                """.formatted(name, labels, spec, cpu);
    }

    /** @param name with its namespace, as in shop/web */
    public static String workload(String kind, String name, String fields, String cpu, String podSpec) {
        String app = name.split("/", 2)[1];
        boolean isJob = kind.endsWith("Job");
        String template = "template: {metadata: {labels: {app: %s}}, spec: %s}"
                .formatted(app, spec(cpu, (isJob ? "restartPolicy: Never, " : "") + podSpec));
        if (kind.equals("CronJob")) {
            template = "schedule: '0 0 29 2 *', jobTemplate: {spec: {" + template + "}}";
        }
        return """
                ---
                apiVersion: %s
                kind: %s
                metadata: {name: %s, namespace: %s}
                spec: {%s%s, %s}
                """.formatted(
                        isJob ? "batch/v1" : "apps/v1",
                        kind,
                        app,
                        name.split("/", 2)[0],
                        isJob ? "" : "selector: {matchLabels: {app: " + app + "}}, ",
                        template,
                        fields);
    }

    public static String deployment(String name, int replicas, String cpu, String podSpec) {
        return workload("Deployment", name, "replicas: " + replicas, cpu, podSpec);
    }

    /** With its ReplicaSet, and a pod on each of the nodes; an empty name stands for a Pending pod. */
    public static String running(String name, String cpu, String podSpec, String... nodes) {
        String app = name.split("/", 2)[1];
        StringBuilder all = new StringBuilder(deployment(name, nodes.length, cpu, podSpec));
        all.append(ownedBy("Deployment/" + app, workload("ReplicaSet", name, "replicas: " + nodes.length, cpu, podSpec))
                .replace("{name: " + app + ", namespace", "{name: " + app + "-1, namespace"));
        for (int index = 0; index < nodes.length; index++) {
            all.append(ownedBy("ReplicaSet/" + app + "-1", pod(name + "-1-" + index, app, nodes[index], cpu, podSpec)));
        }
        return all.toString();
    }

    public static String pod(String name, String app, String node, String cpu, String podSpec) {
        return """
                ---
                apiVersion: v1
                kind: Pod
                metadata: {name: %s, namespace: %s, labels: {app: %s}, creationTimestamp: "2025-01-01T00:00:00Z"}
                spec: %s
                status: {phase: %s}
                """.formatted(
                        name.split("/", 2)[1],
                        name.split("/", 2)[0],
                        app,
                        spec(cpu, "nodeName: '" + node + "', " + podSpec),
                        node.isEmpty() ? "Pending" : "Running");
    }

    /** @param owner such as Job/report */
    public static String ownedBy(String owner, String object) {
        return object.replaceFirst(
                "(metadata: \\{name: [^,]+, namespace: [^,}]+)",
                "$1, ownerReferences: [{kind: %s, name: %s, controller: true}]"
                        .formatted((Object[]) owner.split("/", 2)));
    }

    public static String budget(String name, String app, String rule) {
        return """
                ---
                apiVersion: policy/v1
                kind: PodDisruptionBudget
                metadata: {name: %s, namespace: shop}
                spec: {selector: {matchLabels: {app: %s}}, %s}
                """.formatted(name, app, rule);
    }

    public static String apart(String app, String key) {
        return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]}}"
                .formatted(key, app);
    }

    public static String spread(String app, String key, String more) {
        return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: %s, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: %s}}, %s}]"
                .formatted(key, app, more);
    }

    public static ClusterView view(String... documents) {
        return SnapshotReader.read(String.join("", documents), ClusterSettings.DEFAULTS);
    }

    public static Audit audit(String... documents) {
        return Audit.of(view(documents), Settings.DEFAULTS, null, Instant.parse("2025-01-01T03:00:00Z"));
    }

    /** Such as "Deployment shop/web pending never 0/2". */
    public static List<String> rows(List<Fault> faults) {
        return faults.stream()
                .map(fault -> "%s %s %s %d/%d"
                        .formatted(
                                fault.name(),
                                fault.state().title(),
                                fault.verdict().title(),
                                fault.judgement().placed(),
                                fault.judgement().wanted()))
                .toList();
    }

    private static String spec(String cpu, String more) {
        return "{containers: [{name: main, image: pause, resources: {requests: {cpu: \"%s\"}}}], %s}"
                .formatted(cpu, more);
    }
}
