package io.schedlint.benchmark;

import io.schedlint.testing.Io;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A cluster made up object by object, as JSON. Each node has 30 pods and ten label values of its own, and each 30 pods
 * are one Deployment. One Deployment in 20 has hard anti-affinity.
 *
 * @param realistic whether pods carry the 10 KB that real ones do, or only what scheduling reads
 */
record SyntheticCluster(int nodes, boolean realistic) {
    private static final int TEAMS = 200;
    private static final int REPLICAS = 30;

    private static final String ENVIRONMENT = repeat(
            40,
            i -> "{\"name\":\"SETTING_%d\",\"value\":\"https://service-%<d.internal.example:8443/path\"}".formatted(i));
    private static final String MANAGED_FIELDS =
            "{\"manager\":\"kube-controller-manager\",\"operation\":\"Update\",\"fieldsType\":\"FieldsV1\",\"fieldsV1\":{"
                    + repeat(
                            80,
                            i -> "\"k:{\\\"name\\\":\\\"SETTING_%d\\\"}\":{\".\":{},\"f:name\":{},\"f:value\":{}}"
                                    .formatted(i))
                    + "}}";
    private static final String CONDITIONS =
            List.of("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled").stream()
                    .map(
                            "{\"type\":\"%s\",\"status\":\"True\",\"lastProbeTime\":null,\"lastTransitionTime\":\"2025-01-01T00:00:00Z\"}"
                                    ::formatted)
                    .collect(Collectors.joining(","));

    record Objects(String plural, int count, IntFunction<String> object) {}

    List<Objects> all() {
        return List.of(
                new Objects("namespaces", TEAMS, SyntheticCluster::namespace),
                new Objects("nodes", nodes, SyntheticCluster::node),
                new Objects("deployments", nodes, this::deployment),
                new Objects("replicasets", nodes, this::replicaSet),
                new Objects("pods", pods(), number -> pod(number, 0)));
    }

    /** A tenth, but enough that anti-affinity finds a node beside the 30 that hold its application. */
    static int fewer(int nodes) {
        return Math.max(60, nodes / 10);
    }

    int pods() {
        return nodes * REPLICAS;
    }

    Path writeSnapshot(Path file) {
        return Io.unchecked(() -> {
            try (Writer out = Files.newBufferedWriter(file)) {
                String before = "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[";
                for (Objects objects : all()) {
                    for (int i = 0; i < objects.count(); i++, before = ",") {
                        out.write(before);
                        out.write(objects.object().apply(i));
                    }
                }
                out.write("]}");
            }
            return file;
        });
    }

    static String namespace(int number) {
        return """
                {"apiVersion":"v1","kind":"Namespace","metadata":{"name":"%s","labels":{"schedlint.io/mode":"warn"}}}
                """.formatted(team(number));
    }

    static String team(int app) {
        return "team-" + app % TEAMS;
    }

    static String serial(int node, int part) {
        return "part-" + Long.toString(((node * 10L + part + 1) * 0x9E3779B97F4A7C15L) >>> 12, 36);
    }

    static String node(int number) {
        int pool = number % 20;
        String labels = repeat(20, i -> "\"feature.example/flag-%d\":\"%d\"".formatted(i, (pool + i) % 3)) + ","
                + repeat(10, i -> "\"inventory.example/serial-%d\":\"%s\"".formatted(i, serial(number, i)));
        String taints =
                pool < 4 ? "{\"key\":\"dedicated\",\"value\":\"pool-" + pool + "\",\"effect\":\"NoSchedule\"}" : "";
        return """
                {"apiVersion":"v1","kind":"Node","metadata":{"name":"node-%d","labels":{"kubernetes.io/hostname":"node-%<d",
                "topology.kubernetes.io/zone":"zone-%d","kubernetes.io/os":"linux","pool":"pool-%d",%s}},"spec":{"taints":[%s]},
                "status":{"allocatable":{"cpu":"%d","memory":"%dKi","pods":"110"},"conditions":[{"type":"Ready","status":"True"}]}}
                """.formatted(
                number, number % 3, pool, labels, taints, 16 << (pool % 3), (64 << (20 + (pool % 3))) - number % 97);
    }

    private String deployment(int app) {
        return workload("Deployment", app, "app-" + app, "", "");
    }

    private String replicaSet(int app) {
        return workload(
                "ReplicaSet",
                app,
                "app-" + app + "-7d9f",
                "," + owner("Deployment", "app-" + app),
                ",\"pod-template-hash\":\"7d9f\"");
    }

    private String workload(String kind, int app, String name, String owner, String hash) {
        return """
                {"apiVersion":"apps/v1","kind":"%s","metadata":{"name":"%s","uid":"uid-%<s","namespace":"%s"%s},
                "spec":{"replicas":30,"selector":{"matchLabels":{"app":"app-%d"}},
                "template":{"metadata":{"labels":{"app":"app-%<d"%s}},"spec":{%s}}},
                "status":{"replicas":30,"updatedReplicas":30,"readyReplicas":30,"availableReplicas":30}}
                """.formatted(kind, name, team(app), owner, app, hash, spec(app));
    }

    /** Each generation of a pod has another name and another node, and none is on a tainted one. */
    String pod(int number, int generation) {
        int app = number / REPLICAS;
        int place = (number + generation) % (nodes / 20 * 16);
        String managed = realistic ? ",\"managedFields\":[" + MANAGED_FIELDS + "]" : "";
        return """
                {"apiVersion":"v1","kind":"Pod","metadata":{"name":"app-%d-%d-%d","namespace":"%s","resourceVersion":"1",
                "labels":{"app":"app-%1$d","pod-template-hash":"7d9f"},%s%s},"spec":{"nodeName":"node-%d",%s},
                "status":{"phase":"Running","conditions":[%s]}}
                """.formatted(
                        app,
                        number,
                        generation,
                        team(app),
                        owner("ReplicaSet", "app-" + app + "-7d9f"),
                        managed,
                        place / 16 * 20 + 4 + place % 16,
                        spec(app),
                        CONDITIONS);
    }

    private String spec(int app) {
        String rules = app % 20 == 0 ? Scenario.avoid("app-" + app) + "," : "";
        return rules + Scenario.container(100 + app % 7 * 50, realistic ? ENVIRONMENT : "");
    }

    private static String owner(String kind, String name) {
        return "\"ownerReferences\":[{\"apiVersion\":\"apps/v1\",\"kind\":\"%s\",\"name\":\"%s\",\"uid\":\"uid-%<s\",\"controller\":true}]"
                .formatted(kind, name);
    }

    private static String repeat(int times, IntFunction<String> item) {
        return IntStream.range(0, times).mapToObj(item).collect(Collectors.joining(","));
    }
}
