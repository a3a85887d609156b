package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Labels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded cluster and workload, drawn from few values so that the rules meet often. */
public final class RandomCase {
    private static final String[] TAINTS = {
        "",
        "",
        "",
        "",
        "dedicated=db:NoSchedule",
        "dedicated=ml:NoExecute",
        "slow=yes:PreferNoSchedule",
        "node.kubernetes.io/memory-pressure:NoSchedule"
    };
    private static final String PORT = "ports: [{containerPort: 80, hostPort: 80}]";

    private final Random random;
    private final List<String> nodes = new ArrayList<>();
    private final Scenario cluster;
    private final List<String> rules = new ArrayList<>();
    private final int replicas;
    private final int millicores;
    private final List<JsonNode> spareNodes = new ArrayList<>();
    private final Set<String> features = new TreeSet<>();
    private ObjectNode workload;

    /** A new Deployment with at most one rule between replicas, so that the real scheduler's count does not depend on its ties. */
    public RandomCase(long seed) {
        this(seed, 1);
    }

    public RandomCase(long seed, int mostRulesBetweenReplicas) {
        random = new Random(seed);
        random.nextLong();
        for (int count = 2 + random.nextInt(4); nodes.size() < count; ) {
            nodes.add(node("n" + nodes.size()));
        }
        cluster = Scenario.nodes(String.join(";", nodes));
        for (int pod = random.nextInt(6); pod > 0; pod--) {
            cluster.pod(
                    "resident-" + pod,
                    "n" + random.nextInt(nodes.size()),
                    "app: " + oneOf("web", "db", "db"),
                    "requests: {cpu: " + oneOf("100m", "300m") + "}, "
                            + oneOf("", "", "", PORT, Scenario.ONE_PER_NODE));
        }
        replicas = 1 + random.nextInt(6);
        millicores = 300 + 400 * random.nextInt(5);
        sometimes(0.25, "nodeSelector: {disk: " + oneOf("ssd", "ssd", "hdd", "nvme") + "}");
        sometimes(0.1, PORT);
        List<String> between = new ArrayList<>(List.of(
                oneOf(Scenario.ONE_PER_NODE, Scenario.ONE_PER_ZONE),
                Scenario.spread(
                        oneOf(Labels.ZONE, Labels.HOSTNAME),
                        oneOf("", "minDomains: 3", "nodeTaintsPolicy: Honor", "nodeAffinityPolicy: Ignore"))));
        Collections.shuffle(between, random);
        between.subList(0, mostRulesBetweenReplicas).forEach(rule -> sometimes(0.7, rule));
        workload = Scenario.deployment(replicas, podSpec("") + request());
    }

    /** Of any kind, and perhaps with a pool, volumes, a quota or an earlier version. */
    public static RandomCase wide(long seed) {
        RandomCase drawn = new RandomCase(seed, 1 + (int) (seed & 1));
        drawn.widen();
        return drawn;
    }

    /** The nodes that its pool may add. */
    public List<JsonNode> spareNodes() {
        return spareNodes;
    }

    /** What was drawn, such as "StatefulSet" and "partition". */
    public Set<String> features() {
        return features;
    }

    public Scenario cluster() {
        return cluster;
    }

    /** The same nodes with no pod and no passing taint. */
    public Scenario idleCluster() {
        return Scenario.nodes(String.join(";", nodes).replace(TAINTS[TAINTS.length - 1], ""));
    }

    public ObjectNode workload() {
        return workload;
    }

    private String podSpec(String more) {
        return rules.stream().map(rule -> rule + ", ").collect(Collectors.joining()) + more;
    }

    private String request() {
        return "requests: {cpu: " + millicores + "m}";
    }

    private void widen() {
        String kind = draw(
                "Deployment",
                "Deployment",
                "Deployment",
                "StatefulSet",
                "StatefulSet",
                "DaemonSet",
                "ReplicaSet",
                "Job",
                "CronJob",
                "Pod");
        boolean isUpdate = List.of("Deployment", "StatefulSet", "DaemonSet").contains(kind) && random.nextInt(3) > 0;
        addPool();
        sometimes(0.2, "tolerations: [{key: dedicated, operator: Exists}]");
        String shared = sharedClaim();
        if (draw("quota", "", "", "").equals("quota")) {
            cluster.quota("hard: {" + oneOf("pods: 2", "pods: 4", "requests.cpu: 2", "requests.cpu: 4") + "}");
        }
        String count = switch (kind) {
            case "Job", "CronJob" -> "parallelism: " + replicas + ", ";
            case "DaemonSet", "Pod" -> "";
            default -> "replicas: " + Math.min(replicas, 4) + ", ";
        };
        String pod = podSpec(shared);
        workload = Scenario.workload(kind, count + (isUpdate ? strategy(kind) : ""), pod + request());
        if (isUpdate) {
            addEarlier(
                    kind,
                    oneOf(pod, pod, shared, "nodeSelector: {disk: ssd}, ") + "requests: {cpu: "
                            + oneOf("200m", "900m", "1400m") + "}");
        } else if (kind.equals("StatefulSet")) {
            addClaimTemplate();
        }
    }

    private String strategy(String kind) {
        String pace =
                "{rollingUpdate: {" + oneOf("maxSurge: 1, maxUnavailable: 0", "maxSurge: 0, maxUnavailable: 1") + "}}";
        String choice = switch (kind) {
            case "Deployment" -> draw("rolling", "rolling", "rolling", "default pace", "Recreate", "paused");
            case "StatefulSet" -> draw("default pace", "partition", "partition", "Parallel");
            default -> draw("rolling");
        };
        return switch (choice) {
            case "rolling" -> (kind.equals("Deployment") ? "strategy: " : "updateStrategy: ") + pace;
            case "Recreate" -> "strategy: {type: Recreate}";
            case "paused" -> "paused: true";
            case "partition" -> "updateStrategy: {rollingUpdate: {partition: " + oneOf("1", "2", "3") + "}}";
            case "Parallel" -> "podManagementPolicy: Parallel";
            default -> "";
        };
    }

    /** Its pods run where there is room for them, since the nodes' labels may have changed since. */
    private void addEarlier(String kind, String pod) {
        ObjectNode earlier = Scenario.workload(kind, "", pod + ", image: 'app:0'");
        if (workload.get("spec").has("podManagementPolicy")) {
            // The field is immutable.
            earlier.withObject("/spec").set("podManagementPolicy", workload.at("/spec/podManagementPolicy"));
        }
        if (draw("", "", "", "same template").equals("same template")) {
            earlier.withObject("/spec").set("template", workload.at("/spec/template"));
        }
        List<String> hosts = new ArrayList<>();
        int copies = kind.equals("DaemonSet")
                        || pod.contains("1400m")
                        || pod.contains(PORT)
                        || features.contains("same template")
                ? 1
                : 2;
        IntStream.range(0, nodes.size() * copies).forEach(slot -> hosts.add("n" + slot / copies));
        Collections.shuffle(hosts, random);
        int most = features.contains("single-pod claim") ? 1 : Math.min(4, hosts.size());
        int running = 1 + random.nextInt(most);
        if (!kind.equals("DaemonSet")) {
            earlier.withObject("/spec").put("replicas", running);
        }
        cluster.running(earlier, hosts.subList(0, running).toArray(String[]::new));
    }

    private void addPool() {
        String pool = draw("", "", "", "", "Cluster API", "Karpenter", "cluster-autoscaler");
        int size = 1 + random.nextInt(2);
        String zone = oneOf("a", "c", "d");
        String disk = oneOf("ssd", "hdd", "nvme");
        String labels = " zone=" + zone + " disk=" + disk;
        String description = switch (pool) {
            case "Cluster API" -> {
                cluster.with("cluster.x-k8s.io/v1beta1", "MachineDeployment", "spare", """
                    metadata: {annotations: {@min-size: '0', @max-size: '%s', #cpu: '2', #memory: 8Gi, #labels: '%s=%s,disk=%s'}}""".formatted(
                                size, Labels.ZONE, zone, disk)
                        .replace("@", "cluster.x-k8s.io/cluster-api-autoscaler-node-group-")
                        .replace("#", "capacity.cluster-autoscaler.kubernetes.io/"));
                yield labels + " cpu:2";
            }
            case "Karpenter" -> {
                cluster.with("karpenter.sh/v1", "NodePool", "spare", """
                    spec: {limits: {%s}, template: {metadata: {labels: {disk: %s}}, spec: {requirements: [
                      {key: %s, operator: In, values: [%s]}, {key: karpenter.k8s.aws/instance-size, operator: In, values: [large]}],
                      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}}}""".formatted(
                                oneOf("nodes: " + size, "cpu: " + 2 * size), disk, Labels.ZONE, zone));
                yield labels + " cpu:1930m";
            }
            case "cluster-autoscaler" -> {
                cluster.with(Scenario.autoscalerStatus("kube-system", "spare", 1, 1 + size));
                yield nodes.get(random.nextInt(nodes.size())).substring(2);
            }
            default -> "";
        };
        for (int count = 0; count < size && !pool.isEmpty(); count++) {
            spareNodes.addAll(Scenario.nodes("spare" + count + description).objects());
        }
    }

    private String sharedClaim() {
        String choice = draw("", "", "", "", "", "shared claim", "single-pod claim");
        if (choice.isEmpty()) {
            return "";
        }
        addVolume("shared", choice.equals("shared claim") ? "ReadWriteMany" : "ReadWriteOncePod", "shared");
        return "volumes: [{name: shared, persistentVolumeClaim: {claimName: shared}}], ";
    }

    private void addClaimTemplate() {
        if (draw("", "claim template", "claim template").isEmpty()) {
            return;
        }
        workload.withObject("/spec")
                .setAll(Scenario.map(
                        "volumeClaimTemplates: [{metadata: {name: data}, spec: {" + claim("ReadWriteOnce") + "}}]"));
        cluster.with(
                "storage.k8s.io/v1",
                "StorageClass",
                "local",
                "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");
        for (int index = random.nextInt(5); index >= 0; index--) {
            addVolume("disk-" + index, "ReadWriteOnce", oneOf("", "data-web-" + index));
        }
    }

    /** @param claim empty for a volume that is free */
    private void addVolume(String name, String mode, String claim) {
        String place = oneOf(
                Labels.ZONE + ", values: [" + oneOf("a", "a", "b", "d"),
                Labels.HOSTNAME + ", values: [n" + random.nextInt(nodes.size()));
        cluster.with("v1", "PersistentVolume", name, """
            spec: {capacity: {storage: 1Gi}, accessModes: [%s], storageClassName: local, local: {path: /disk}, %s
              nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{operator: In, key: %s]}]}]}}}, status: {phase: %s}""".formatted(
                        mode,
                        claim.isEmpty() ? "" : "claimRef: {namespace: shop, name: " + claim + "},",
                        place,
                        claim.isEmpty() ? "Available" : "Bound"));
        if (!claim.isEmpty()) {
            cluster.boundClaim(claim, name, claim(mode));
        }
    }

    private static String claim(String mode) {
        return "accessModes: [" + mode + "], storageClassName: local, resources: {requests: {storage: 1Gi}}";
    }

    private String draw(String... choices) {
        String choice = oneOf(choices);
        if (!choice.isEmpty()) {
            features.add(choice);
        }
        return choice;
    }

    private String node(String name) {
        return String.join(
                " ",
                name,
                oneOf("zone=a", "zone=b", "zone=c", "zone=a", ""),
                oneOf("disk=ssd", "disk=hdd", ""),
                oneOf(TAINTS),
                "cpu:" + oneOf("2", "2", "4"),
                "pods:" + oneOf("5", "110"));
    }

    private void sometimes(double probability, String rule) {
        if (random.nextDouble() < probability) {
            rules.add(rule);
        }
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
