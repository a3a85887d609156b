package io.schedlint.testing;

import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.snapshot.SnapshotReader;
import io.schedlint.model.Labels;
import io.schedlint.model.settings.ClusterSettings;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Many objects of one sort, as JSON. All are in the namespace shop, and no two workloads are alike. */
public final class Crowd {
    public static final String CONTAINER =
            "\"containers\":[{\"name\":\"main\",\"image\":\"app:1\",\"resources\":{\"requests\":{\"cpu\":\"10m\"}}}]";

    private Crowd() {}

    public static String each(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }

    public static String list(String... items) {
        return "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[" + String.join(",", items) + "]}";
    }

    public static ClusterView view(String... items) {
        return SnapshotReader.read(list(items), ClusterSettings.DEFAULTS);
    }

    public static String nodes(int count) {
        return each(count, number -> """
   {"apiVersion":"v1","kind":"Node","metadata":{"name":"node-%d","labels":{"kubernetes.io/hostname":"node-%<d",
   "topology.kubernetes.io/zone":"zone-%d"}},"status":{"allocatable":{"cpu":"64","memory":"256Gi","pods":"500"}}}
   """.formatted(number, number % 3));
    }

    /** @param more fields of its spec, each followed by a comma */
    public static String workload(String kind, String name, int replicas, String more, String podSpec) {
        return """
   {"apiVersion":"apps/v1","kind":"%s","metadata":{"name":"%s","namespace":"shop"},"spec":{"replicas":%d,%s
   "selector":{"matchLabels":{"app":"%2$s"}},"template":{"metadata":{"labels":{"app":"%2$s","tier":"web"}},"spec":{%5$s}}}}
   """.formatted(kind, name, replicas, more, podSpec);
    }

    /** A Deployment whose two pods avoid each other. The scope is more fields of that term, each followed by a comma. */
    public static String deployment(int number, int nodes, String scope) {
        String app = "app-" + number;
        String spec = CONTAINER + """
   ,"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{%s
   "topologyKey":"kubernetes.io/hostname","labelSelector":{"matchLabels":{"app":"%s","tier":"web"}}}]}}
   """.formatted(scope, app);
        return String.join(
                ",",
                workload("Deployment", app, 2, "", spec),
                replicaSet(app, 0, 2, spec),
                each(
                        2,
                        index -> pod(
                                app + "-0-" + index,
                                app,
                                owner("ReplicaSet", app + "-0"),
                                (2 * number + index) % nodes,
                                spec)));
    }

    public static String replicaSet(String app, int age, int replicas, String podSpec) {
        return """
   {"apiVersion":"apps/v1","kind":"ReplicaSet","metadata":{"name":"%s-%d","namespace":"shop",%s},"spec":{"replicas":%d,
   "selector":{"matchLabels":{"app":"%1$s","pod-template-hash":"%1$s-%2$d"}},
   "template":{"metadata":{"labels":{"app":"%1$s","tier":"web","pod-template-hash":"%1$s-%2$d"}},"spec":{%5$s}}}}
   """.formatted(
                        app, age, owner("Deployment", app), replicas, podSpec.replace("app:1", "app:" + (1 + age)));
    }

    public static String statefulSet(String name, int replicas, String... classes) {
        String claims = each(
                classes.length,
                index -> "{\"metadata\":{\"name\":\"%s\"},\"spec\":{%s}}"
                        .formatted(classes[index], claim(classes[index])));
        return workload("StatefulSet", name, replicas, "\"volumeClaimTemplates\":[" + claims + "],", CONTAINER);
    }

    /** A StatefulSet of one pod that runs, with a bound claim of the class data. */
    public static String database(int number, int nodes) {
        String name = "db-" + number;
        String claim = "data-" + name + "-0";
        String bound = """
   {"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"name":"%s","namespace":"shop",
   "annotations":{"pv.kubernetes.io/bind-completed":"yes"}},"spec":{"volumeName":"%1$s",%s}}
   """.formatted(claim, claim("data"));
        String mount = ",\"volumes\":[{\"name\":\"data\",\"persistentVolumeClaim\":{\"claimName\":\"" + claim + "\"}}]";
        return String.join(
                ",",
                statefulSet(name, 1, "data"),
                bound,
                volume(
                        claim,
                        "data",
                        Labels.ZONE,
                        "zone-" + number % nodes % 3,
                        "\"claimRef\":{\"namespace\":\"shop\",\"name\":\"" + claim + "\"},"),
                pod(name + "-0", name, owner("StatefulSet", name), number % nodes, CONTAINER + mount));
    }

    public static String storageClass(String name, String provisioner) {
        return """
   {"apiVersion":"storage.k8s.io/v1","kind":"StorageClass","metadata":{"name":"%s"},"provisioner":"%s",
   "volumeBindingMode":"WaitForFirstConsumer"},{"apiVersion":"storage.k8s.io/v1","kind":"CSIDriver","metadata":{"name":"%2$s"}}
   """.formatted(name, provisioner);
    }

    /** A class, and a free volume of it on each node. */
    public static String localVolumes(String name, int nodes) {
        return storageClass(name, "kubernetes.io/no-provisioner") + ","
                + each(nodes, node -> volume(name + "-" + node, name, Labels.HOSTNAME, "node-" + node, ""));
    }

    public static String volume(String name, String className, String key, String value, String more) {
        return """
   {"apiVersion":"v1","kind":"PersistentVolume","metadata":{"name":"%s"},"spec":{%s"capacity":{"storage":"10Gi"},
   "accessModes":["ReadWriteOnce"],"storageClassName":"%s","nodeAffinity":{"required":{"nodeSelectorTerms":
   [{"matchExpressions":[{"key":"%s","operator":"In","values":["%s"]}]}]}}}}
   """.formatted(name, more, className, key, value);
    }

    private static String claim(String className) {
        return "\"accessModes\":[\"ReadWriteOnce\"],\"storageClassName\":\"" + className
                + "\",\"resources\":{\"requests\":{\"storage\":\"10Gi\"}}";
    }

    private static String pod(String name, String app, String owner, int node, String spec) {
        return """
   {"apiVersion":"v1","kind":"Pod","metadata":{"name":"%s","namespace":"shop","labels":{"app":"%s","tier":"web"},%s},
   "spec":{"nodeName":"node-%d",%s},"status":{"phase":"Running"}}
   """.formatted(name, app, owner, node, spec);
    }

    private static String owner(String kind, String name) {
        return "\"ownerReferences\":[{\"apiVersion\":\"apps/v1\",\"kind\":\"%s\",\"name\":\"%s\",\"controller\":true}]"
                .formatted(kind, name);
    }
}
