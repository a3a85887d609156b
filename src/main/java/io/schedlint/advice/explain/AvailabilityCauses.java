package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Code;
import java.util.List;
import java.util.function.UnaryOperator;

/** Explains nodes that are cordoned, unhealthy or starting up. The fix is in the cluster, never in the manifest. */
final class AvailabilityCauses {
    private AvailabilityCauses() {}

    static List<Cause> explain(Evidence evidence) {
        return evidence.candidateNodes().unavailable().entrySet().stream()
                .limit(Prose.MOST_LISTED + 1)
                .map(entry -> of(evidence, entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Cause of(Evidence evidence, String key, NodeSet nodes) {
        boolean isCordon = key.equals(Taint.CORDON.key());
        String names = evidence.names(nodes);
        String state = isCordon ? "cordoned" : "not ready for pods (" + key + ")";
        UnaryOperator<Node> cleared = node -> node.withTaints(
                node.taints().stream().filter(taint -> !taint.key().equals(key)).toList(),
                node.cordoned() && !isCordon);
        return Cause.of(Code.NODE_UNAVAILABLE, evidence.specField())
                .involving(key, evidence.listedNames(nodes), nodes.size())
                .saying("%s, which the pod could use, %s %s".formatted(names, Prose.is(nodes.size()), state))
                .hint(
                        isCordon
                                ? "run kubectl uncordon once the maintenance is done"
                                : "check the node, not the manifest; the pod can use the node once it is healthy")
                .curedBy(fix -> fix.onNodes(
                        (isCordon ? "uncordon " : "fix what causes " + key + " on ") + names, nodes, cleared));
    }
}
