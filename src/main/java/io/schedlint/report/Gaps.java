package io.schedlint.report;

import io.schedlint.kube.ApiResource;
import io.schedlint.model.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What a kind that cannot be read leaves unknown. */
public final class Gaps {
    private Gaps() {}

    /** A line for each consequence, and one with the API server's first reason; none if all was read. */
    public static List<String> describe(Map<Kind, String> unreadable) {
        Map<String, StringJoiner> kindsByConsequence = new LinkedHashMap<>();
        for (Kind kind : unreadable.keySet()) {
            kindsByConsequence
                    .computeIfAbsent(consequence(kind), unused -> new StringJoiner(", "))
                    .add(ApiResource.of(kind).plural());
        }
        List<String> lines = new ArrayList<>();
        kindsByConsequence.forEach(
                (consequence, kinds) -> lines.add("could not read " + kinds + ", so it is not known " + consequence));
        if (!unreadable.isEmpty()) {
            lines.add("the API server said: " + unreadable.values().iterator().next());
        }
        return lines;
    }

    public static String consequence(Kind kind) {
        return switch (kind) {
            case NODE -> "where any pod fits";
            case POD -> "how much room is free, or what pod affinity and spread rules meet";
            case NAMESPACE -> "which selectors and tolerations a namespace adds";
            case RESOURCE_QUOTA -> "whether a quota admits the pods";
            case LIMIT_RANGE -> "which default requests and bounds apply";
            case DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB ->
                "whether such a workload exists already, or which pods are its own";
            case PRIORITY_CLASS -> "which pods may preempt others";
            case RUNTIME_CLASS -> "what a runtime class adds to a pod";
            case PERSISTENT_VOLUME, PERSISTENT_VOLUME_CLAIM, STORAGE_CLASS -> "whether and where claims bind";
            case CSI_NODE, VOLUME_ATTACHMENT -> "how many more volumes a node can attach";
            case CSI_DRIVER, CSI_STORAGE_CAPACITY -> "whether a storage driver has space";
            case POD_DISRUPTION_BUDGET -> "whether a disruption budget blocks a drain";
            case NODE_POOL, MACHINE_DEPLOYMENT, MACHINE_SET, MACHINE_POOL, CONFIG_MAP ->
                "which nodes an autoscaler may add";
            case MUTATING_WEBHOOK_CONFIGURATION -> "whether GKE Autopilot or Fargate makes nodes on demand";
        };
    }
}
