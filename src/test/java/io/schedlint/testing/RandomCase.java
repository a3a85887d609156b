package io.schedlint.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.Labels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A seeded cluster and Deployment, drawn from few values so that the rules meet often. */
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

    /** With at most one rule between replicas, so that the real scheduler's count does not depend on its ties. */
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
    }

    public Scenario cluster() {
        return cluster;
    }

    /** The same nodes with no pod and no passing taint, and perhaps one more. */
    public Scenario idleCluster(boolean withAnotherNode) {
        String all = String.join(";", nodes) + (withAnotherNode ? ";" + node("extra") : "");
        return Scenario.nodes(all.replace(TAINTS[TAINTS.length - 1], ""));
    }

    public ObjectNode workload() {
        return workload(millicores, "");
    }

    public ObjectNode workload(int cpuMillis, String more) {
        List<String> fields = new ArrayList<>(rules);
        fields.add("requests: {cpu: " + cpuMillis + "m}");
        fields.add(more);
        return Scenario.deployment(replicas, String.join(", ", fields));
    }

    public int millicores() {
        return millicores;
    }

    public boolean spreads() {
        return rules.stream().anyMatch(rule -> rule.startsWith("topologySpread"));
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
