package io.schedlint.benchmark;

import io.schedlint.model.Labels;
import io.schedlint.testing.Crowd;
import io.schedlint.testing.Io;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A cluster made up object by object, as JSON. Each node has 30 pods, ten label values of its own and two free local volumes.
 * Each six pods are one Deployment, with its own labels and size and ten old ReplicaSets. One in two has hard anti-affinity,
 * and one in twenty has it across namespaces.
 *
 * @param realistic whether pods carry the 10 KB that real ones do, or only what scheduling reads
 */
record SyntheticCluster(int nodes, boolean realistic) {
    private static final int TEAMS = 200;
    private static final int REPLICAS = 6;
    private static final int PODS_PER_NODE = 30;
    private static final int REVISIONS = 11;
    static final List<String> LOCAL_CLASSES = List.of("data", "log");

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
                new Objects("storageclasses", LOCAL_CLASSES.size(), SyntheticCluster::storageClass),
                new Objects("persistentvolumes", nodes * LOCAL_CLASSES.size(), SyntheticCluster::volume),
                new Objects("deployments", deployments(), this::deployment),
                new Objects("replicasets", deployments() * REVISIONS, this::replicaSet),
                new Objects("pods", pods(), number -> pod(number, 0)));
    }

    /** A tenth, but enough that anti-affinity finds a node beside those that hold its application. */
    static int fewer(int nodes) {
        return Math.max(60, nodes / 10);
    }

    int pods() {
        return nodes * PODS_PER_NODE;
    }

    int deployments() {
        return pods() / REPLICAS;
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

    private static String storageClass(int number) {
        return """
  {"apiVersion":"storage.k8s.io/v1","kind":"StorageClass","metadata":{"name":"%s"},
  "provisioner":"kubernetes.io/no-provisioner","volumeBindingMode":"WaitForFirstConsumer"}
  """.formatted(LOCAL_CLASSES.get(number));
    }

    private static String volume(int number) {
        return Crowd.volume(
                "local-" + number,
                LOCAL_CLASSES.get(number % LOCAL_CLASSES.size()),
                Labels.HOSTNAME,
                "node-" + number / LOCAL_CLASSES.size(),
                "");
    }

    private String deployment(int app) {
        return workload("Deployment", app, "app-" + app, "", labels(app), 0);
    }

    private String replicaSet(int number) {
        int app = number / REVISIONS;
        int age = number % REVISIONS;
        return workload(
                "ReplicaSet",
                app,
                "app-" + app + "-" + hash(app, age),
                "," + owner("Deployment", "app-" + app),
                labels(app, age),
                age);
    }

    private static String hash(int app, int age) {
        return Integer.toHexString((app * REVISIONS + age + 1) * 0x9E3779B9);
    }

    private static String labels(int app) {
        return "\"app\":\"app-%d\",\"app.kubernetes.io/instance\":\"app-%<d-prod\"".formatted(app);
    }

    private static String labels(int app, int age) {
        return labels(app) + ",\"pod-template-hash\":\"" + hash(app, age) + "\"";
    }

    private String workload(String kind, int app, String name, String owner, String labels, int age) {
        return """
  {"apiVersion":"apps/v1","kind":"%s","metadata":{"name":"%s","uid":"uid-%<s","namespace":"%s"%s},
  "spec":{"replicas":%d,"selector":{"matchLabels":{%s}},"template":{"metadata":{"labels":{%<s}},"spec":{%s}}}}
  """.formatted(kind, name, team(app), owner, age == 0 ? REPLICAS : 0, labels, spec(app, age));
    }

    /** Each generation of a pod has another name and another node, and none is on a tainted one. */
    String pod(int number, int generation) {
        int app = number / REPLICAS;
        int place = (number + generation) % (nodes / 20 * 16);
        String managed = realistic ? ",\"managedFields\":[" + MANAGED_FIELDS + "]" : "";
        return """
                {"apiVersion":"v1","kind":"Pod","metadata":{"name":"app-%d-%d-%d","namespace":"%s","resourceVersion":"1",
                "labels":{%s},%s%s},"spec":{"nodeName":"node-%d",%s},
                "status":{"phase":"Running","conditions":[%s]}}
                """.formatted(
                        app,
                        number,
                        generation,
                        team(app),
                        labels(app, 0),
                        owner("ReplicaSet", "app-" + app + "-" + hash(app, 0)),
                        managed,
                        place / 16 * 20 + 4 + place % 16,
                        spec(app, 0),
                        CONDITIONS);
    }

    private String spec(int app, int age) {
        String rules = app % 2 == 0 ? BenchmarkScenario.avoid("app-" + app) + "," : "";
        String scope = app % 20 == 0 ? "\"namespaceSelector\":{}," : "";
        return rules.replace("\"topologyKey\"", scope + "\"topologyKey\"")
                + BenchmarkScenario.container(100 + app % 40 * 10, realistic && age == 0 ? ENVIRONMENT : "")
                        .replace("app:1", "app:" + (1 + age));
    }

    private static String owner(String kind, String name) {
        return "\"ownerReferences\":[{\"apiVersion\":\"apps/v1\",\"kind\":\"%s\",\"name\":\"%s\",\"uid\":\"uid-%<s\",\"controller\":true}]"
                .formatted(kind, name);
    }

    private static String repeat(int times, IntFunction<String> item) {
        return IntStream.range(0, times).mapToObj(item).collect(Collectors.joining(","));
    }
}
