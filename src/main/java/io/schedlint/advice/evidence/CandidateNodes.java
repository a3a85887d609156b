package io.schedlint.advice.evidence;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.engine.Attempt;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.node.Taint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Follows the nodes that the author evidently meant, by selector, devices, taints and size. Where a step would leave none,
 * it goes on with those that the likely remedy would open, so that the next cause shows too.
 */
public final class CandidateNodes {
    public final NodeSelection selection;
    public final UntoleratedTaints taints;

    /** Those that must each get a pod and have none, so that room on another node is of no use. Replicas have no such nodes. */
    public final NodeSet required;

    /** Those that the taints leave. */
    public final NodeSet open;

    /** Those of the open nodes that are smaller than the pod. */
    public final NodeSet small;

    /** What is left in the end. */
    public final NodeSet nodes;

    /** Those of them that have the topology key of every hard rule, which are the ones to count; all if none has. */
    public final NodeSet countable;

    /** What each filter says of each of those. */
    public final List<Rejection> rejections;

    /** Whether these very nodes were tried and were too few, so that whatever turns one down has a share in it. */
    public final boolean fallShort;

    private final Evidence evidence;

    CandidateNodes(Evidence evidence) {
        this.evidence = evidence;
        FilterChain chain = evidence.chain();
        selection = new NodeSelection(evidence);
        required = selection.required();
        taints = new UntoleratedTaints(evidence, selection.meant());
        open = taints.open();
        Occupancy idle = evidence.idleRoom();
        small = NodeSet.union(chain.fit().resources().stream()
                        .map(resource -> idle.free(resource)
                                .below(evidence.request().count(resource))
                                .minus(PodDeviceClaims.servedByClass(evidence.view(), resource)))
                        .toList())
                .within(open);
        nodes = small.equals(open) ? open.minus(required) : open.minus(small);
        countable = nodes.within(evidence.nodes()
                        .matchingAll(evidence.pod().spec().podRules().requiredKeys()))
                .orElse(nodes);
        rejections = chain.everyRejection(nodes);
        // The run says little where it stopped at a fault that comes earlier.
        boolean wereTried = chain.refusal() == null
                && !taints.closeAll()
                && nodes.minus(chain.fit().tooSmall())
                        .intersects(evidence.healthyNodes().selectedBy(evidence.rules()));
        Attempt run = evidence.attempt();
        int missing = evidence.missing();
        fallShort = wereTried
                && (nodes.intersects(required)
                        || run.progress().pending() != null
                        || run.placement().headroom().count(missing).pods() < missing);
    }

    public NodeSet rejectedFor(Reason... reasons) {
        return Rejection.nodesOf(rejections.stream()
                .filter(rejection -> List.of(reasons).contains(rejection.reason()))
                .toList());
    }

    /** Whether to report those that a rule turns down: it turns down all, or has a share in the shortfall. */
    public boolean matters(NodeSet rejected) {
        return !rejected.isEmpty() && (fallShort || rejected.equals(nodes));
    }

    public boolean matters(Reason... reasons) {
        return matters(rejectedFor(reasons));
    }

    /** The nodes that are cordoned or have a passing taint, by its key; none unless they matter. */
    public Map<String, NodeSet> unavailable() {
        Map<String, NodeSet> byKey = new LinkedHashMap<>(Map.of(Taint.CORDON.key(), rejectedFor(Reason.CORDONED)));
        evidence.nodes().taints().forEach((taint, tainted) -> {
            if (!evidence.rules().tolerates(taint) && evidence.view().passes(taint)) {
                byKey.merge(taint.key(), tainted.within(nodes), NodeSet::plus);
            }
        });
        byKey.values().removeIf(NodeSet::isEmpty);
        return matters(NodeSet.union(byKey.values())) ? byKey : Map.of();
    }
}
