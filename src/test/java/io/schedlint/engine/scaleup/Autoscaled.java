package io.schedlint.engine.scaleup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.testing.Scenario;
import java.util.stream.Collectors;

/** Autoscalers for a {@link Scenario}, in few words. */
public final class Autoscaled {
    public static final String TYPE = "node.kubernetes.io/instance-type";
    public static final String SYSTEM = "system zone=us-east-1a CriticalAddonsOnly=true:NoSchedule";
    public static final String XLARGE = "{key: " + TYPE + ", operator: In, values: [m5.xlarge]}";

    private Autoscaled() {}

    /** A system node that no pod tolerates, and the NodePool default, which spans three zones. */
    public static Scenario karpenter(String requirements, String spec) {
        return karpenter(requirements, spec, "");
    }

    public static Scenario karpenter(String requirements, String spec, String nodeClassSpec) {
        return nodePool(Scenario.nodes(SYSTEM), "default", requirements, spec)
                .with(
                        "karpenter.k8s.aws/v1",
                        "EC2NodeClass",
                        "default",
                        "spec: {" + nodeClassSpec
                                + "}, status: {subnets: [{zone: us-east-1a}, {zone: us-east-1b}, {zone: us-east-1c}]}");
    }

    public static Scenario nodePool(Scenario cluster, String name, String requirements, String spec) {
        return cluster.with("karpenter.sh/v1", "NodePool", name, """
                spec: {%s template: {spec: {requirements: [%s],
                  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}}}""".formatted(spec, requirements));
    }

    /** @param groups each a name, a size, a maximum and perhaps Backoff or Unhealthy; separated by semicolons */
    public static Scenario clusterAutoscaler(String nodes, String groups) {
        return clusterAutoscaler(nodes, groups, "kube-system", "Healthy");
    }

    public static Scenario clusterAutoscaler(String nodes, String groups, String namespace, String clusterHealth) {
        StringBuilder text = new StringBuilder(
                "autoscalerStatus: Running\nclusterWide: {health: {status: " + clusterHealth + "}}\nnodeGroups:\n");
        for (String group : groups.split(";")) {
            String[] words = (group.strip() + " Healthy").split(" ");
            text.append(
                    "- {name: '%s', health: {cloudProviderTarget: %s, maxSize: %s, status: %s}, scaleUp: {status: %4$s}}\n"
                            .formatted((Object[]) words));
        }
        ObjectNode status = Scenario.autoscalerStatus(namespace, "", 0, 0);
        status.putObject("data").put("status", text.toString());
        return Scenario.nodes(nodes).with(status);
    }

    public static ObjectNode named(String name, ObjectNode workload) {
        workload.withObject("/metadata").put("name", name);
        return workload;
    }

    /** The verdict, and then what is promised, "may" for a routine wait without a promise, or "stuck". */
    public static String outlook(Judgement judgement) {
        String nodes = judgement.scaleUp().stream()
                .map(added -> added.pool() + "+" + added.nodes())
                .collect(Collectors.joining(" "));
        String wait = nodes.isEmpty() ? (judgement.waitsRoutinely() ? " may" : " stuck") : " " + nodes;
        return judgement.verdict().title() + (judgement.verdict() == Verdict.WAITS ? wait : "");
    }
}
