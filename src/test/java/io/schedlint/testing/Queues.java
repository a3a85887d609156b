package io.schedlint.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Kueue's objects for a {@link Scenario}. A flavor stands for the nodes whose label gpu has its name. */
public final class Queues {
    public static final String API = "kueue.x-k8s.io/v1beta2";
    public static final String LABEL = "kueue.x-k8s.io/queue-name";
    public static final String NODES =
            "a1 gpu=a100 rack=1 nvidia.com/gpu:8; a2 gpu=a100 rack=2 nvidia.com/gpu:8; t1 gpu=t4 rack=1 nvidia.com/gpu:8";
    public static final String FRAMEWORKS =
            "integrations: {frameworks: [batch/job, pod, deployment, statefulset, jobset.x-k8s.io/jobset, ray.io/rayjob, kubeflow.org/pytorchjob]}";

    private Queues() {}

    /** Namespace shop has the LocalQueue training, for the ClusterQueue research. */
    public static Scenario cluster(String quota, String spec) {
        return unconfigured(quota, spec).with(configuration(FRAMEWORKS));
    }

    public static Scenario unconfigured(String quota, String spec) {
        return Scenario.nodes(NODES)
                .with(flavor("a100", ""))
                .with(flavor("t4", ""))
                .with(clusterQueue("research", quota, spec))
                .with(localQueue("shop", "training", "research"));
    }

    public static ObjectNode configuration(String settings) {
        ObjectNode map = Scenario.map(
                "apiVersion: v1, kind: ConfigMap, metadata: {name: kueue-manager-config, namespace: kueue-system}");
        map.putObject("data")
                .put(
                        "controller_manager_config.yaml",
                        "{apiVersion: config.kueue.x-k8s.io/v1beta2, kind: Configuration, " + settings + "}");
        return map;
    }

    public static ObjectNode flavor(String name, String spec) {
        return object("ResourceFlavor", name, "spec: {nodeLabels: {gpu: %s}, %s}".formatted(name, spec));
    }

    public static ObjectNode localQueue(String namespace, String name, String clusterQueue) {
        ObjectNode queue = object("LocalQueue", name, "spec: {clusterQueue: " + clusterQueue + "}");
        queue.withObject("/metadata").put("namespace", namespace);
        return queue;
    }

    /** @param quota GPUs by flavor, such as "a100 8; t4 4 used=2 borrowingLimit=1" */
    public static ObjectNode clusterQueue(String name, String quota, String spec) {
        ObjectNode queue = object(
                "ClusterQueue",
                name,
                "spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu]}]}");
        queue.withObject("/spec").setAll(Scenario.map(spec));
        for (String flavor : quota.split("; ", -1)) {
            String[] words = flavor.split(" ", -1);
            ObjectNode amounts = Scenario.map("name: nvidia.com/gpu").put("nominalQuota", words[1]);
            String used = "0";
            for (int index = 2; index < words.length; index++) {
                String[] pair = words[index].split("=", -1);
                if (pair[0].equals("used")) {
                    used = pair[1];
                } else {
                    amounts.put(pair[0], pair[1]);
                }
            }
            queue.withArray("/spec/resourceGroups/0/flavors")
                    .addObject()
                    .put("name", words[0])
                    .putArray("resources")
                    .add(amounts);
            queue.withArray("/status/flavorsReservation")
                    .add(Scenario.map(
                            "name: %s, resources: [{name: nvidia.com/gpu, total: '%s'}]".formatted(words[0], used)));
        }
        return queue;
    }

    /** @param name NAMESPACE/NAME of the Job that it belongs to */
    public static ObjectNode pending(String name, int priority) {
        String[] parts = name.split("/", -1);
        return Scenario.map(
                ("apiVersion: %s, kind: Workload, spec: {queueName: training, priority: %d}, metadata: {name: job-%s, namespace: %s,"
                                + " creationTimestamp: '2026-01-01T00:00:00Z', ownerReferences: [{apiVersion: batch/v1, kind: Job, name: %3$s, controller: true}]}")
                        .formatted(API, priority, parts[1], parts[0]));
    }

    public static ObjectNode admitted(String name, int priority, String clusterQueue, String flavor, int gpus) {
        return pending(name, priority)
                .set(
                        "status",
                        Scenario.map(
                                ("conditions: [{type: Admitted, status: 'True'}], admission: {clusterQueue: %s, podSetAssignments:"
                                                + " [{name: main, count: %3$d, flavors: {nvidia.com/gpu: %2$s}, resourceUsage: {nvidia.com/gpu: '%3$d'}}]}")
                                        .formatted(clusterQueue, flavor, gpus)));
    }

    /** A Job in the queue training, whose pods have one GPU each. */
    public static ObjectNode job(int pods, String podSpec) {
        return in(
                "training",
                Scenario.workload(
                        "Job", "suspend: true, parallelism: " + pods, "limits: {nvidia.com/gpu: 1}, " + podSpec));
    }

    public static ObjectNode in(String queue, ObjectNode workload) {
        workload.withObject("/metadata/labels").put(LABEL, queue);
        return workload;
    }

    public static ObjectNode object(String kind, String name, String fields) {
        ObjectNode object = Scenario.map(fields).put("apiVersion", API).put("kind", kind);
        object.withObject("/metadata").put("name", name);
        return object;
    }
}
