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
 * Narrows down the nodes that the author evidently meant, by selector, devices, taints and size. If a step leaves none,
 * it continues with the nodes that the likely remedy would allow, so that the next cause is found too.
 */
public final class CandidateNodes {
    public final NodeSelection selection;
    public final UntoleratedTaints taints;

    /** The nodes that must each get a DaemonSet pod and have none. Empty for other workloads. */
    public final NodeSet required;

    /** The nodes that remain after taints are considered. */
    public final NodeSet open;

    /** The open nodes that are too small for the pod. */
    public final NodeSet small;

    /** The nodes that remain after all steps. */
    public final NodeSet nodes;

    /** The remaining nodes that have the topology key of every required rule, or all of them if none has. */
    public final NodeSet countable;

    /** Every filter's rejections of the remaining nodes. */
    public final List<Rejection> rejections;

    /** Whether these nodes were tried and were too few, so that every filter that rejects one is a cause. */
    public final boolean areTooFew;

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
        // The simulation says little about these nodes if it stopped at an earlier problem.
        boolean wereTried = chain.refusal() == null
                && !taints.excludeAllNodes()
                && nodes.minus(chain.fit().tooSmall())
                        .intersects(evidence.healthyNodes().selectedBy(evidence.rules()));
        Attempt run = evidence.attempt();
        int missing = evidence.missing();
        areTooFew = wereTried
                && (nodes.intersects(required)
                        || run.progress().pending() != null
                        || run.placement().headroom().count(missing).pods() < missing);
    }

    public NodeSet rejectedFor(Reason... reasons) {
        return Rejection.nodesOf(rejections.stream()
                .filter(rejection -> List.of(reasons).contains(rejection.reason()))
                .toList());
    }

    /** Whether a rule's rejections are worth reporting: it rejects every node, or the nodes were too few. */
    public boolean matters(NodeSet rejected) {
        return !rejected.isEmpty() && (areTooFew || rejected.equals(nodes));
    }

    public boolean matters(Reason... reasons) {
        return matters(rejectedFor(reasons));
    }

    /** The nodes that are cordoned or have a temporary taint, by taint key; empty unless worth reporting. */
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
