package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.CandidateNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.NodeResourcesFit;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** Explains replicas that fit a node one by one, but not all together, or not beside the pods that are there. */
public final class RoomCauses {
    static final double LEAST_SHARE_WORTH_OFFERING = 0.5;

    private RoomCauses() {}

    public static List<Cause> explain(Evidence evidence) {
        CandidateNodes candidateNodes = evidence.candidateNodes();
        if (candidateNodes.small.covers(candidateNodes.nodes)) {
            return List.of();
        }
        if (evidence.podsSharingNodes() > 1) {
            NodeResourcesFit idle = new FilterChain(evidence.view().idle(), evidence.pod()).fit();
            long room = idle.room(candidateNodes.countable, evidence.wanted());
            if (room < evidence.wanted()) {
                // If the pods do not fit even after a scale-up, the pools' limits are the cause.
                boolean isOfPools = evidence.assessment().isTooLow(Bound.POOLS)
                        && !evidence.assessment().upperBound().offers().isEmpty();
                return isOfPools ? List.of() : List.of(total(evidence, idle, candidateNodes.countable, room));
            }
        }
        if (!lacksRoom(evidence)) {
            return List.of();
        }
        List<Cause> causes = new ArrayList<>();
        for (Rejection rejection : candidateNodes.rejections) {
            NodeSet full = rejection.nodes().minus(candidateNodes.required);
            if (!full.isEmpty() && rejection.reason() == Reason.TOO_MANY_PODS) {
                causes.add(slots(evidence, full)
                        .hint("remove pods there, raise the kubelet's maxPods, or add nodes")
                        .curedBy(fix -> new NewNodes(evidence, full, fix).alike())
                        .curedBy(fix -> raiseMaxPods(evidence, full, evidence.missing(), fix)));
            } else if (!full.isEmpty() && rejection.reason() == Reason.INSUFFICIENT) {
                causes.add(taken(
                        evidence,
                        rejection.subject(),
                        full,
                        holder -> "wait for room" + holder + ", request less, or add nodes",
                        fix -> shrinkOrAddNodes(evidence, candidateNodes.nodes, fix)));
            }
        }
        return causes;
    }

    /** Whether full nodes are one of the reasons why pods are not scheduled. */
    static boolean lacksRoom(Evidence evidence) {
        CandidateNodes candidateNodes = evidence.candidateNodes();
        return candidateNodes.matters(Reason.TOO_MANY_PODS, Reason.INSUFFICIENT)
                || evidence.chain().fit().room(candidateNodes.nodes, evidence.missing()) < evidence.missing();
    }

    private static Cause total(Evidence evidence, NodeResourcesFit idle, NodeSet nodes, long room) {
        ToLongFunction<String> fitting = resource -> idle.free(resource, nodes.first())
                / Math.max(1, evidence.request().count(resource));
        String tightest = Collections.min(idle.resources(), Comparator.comparingLong(fitting));
        Node node = evidence.healthyNodes().node(nodes.first());
        String offer = node.name() + " has "
                + Prose.amount(tightest, node.allocatable().get(tightest));
        Quantity daemons = NewNodes.daemonSetRequestsOn(evidence, node).get(tightest);
        String arithmetic = tightest.equals(Resources.PODS)
                ? offer + " pod slots"
                : "each requests " + RequestShare.request(evidence, tightest) + " and " + offer;
        String hold = Prose.agreeing(
                nodes.size(),
                "one node that the pods may use holds",
                nodes.size() + " nodes that the pods may use hold");
        return Cause.of(Code.TOTAL_CAPACITY, evidence.countField())
                .saying("even when empty, the %s only %s of the %s: %s"
                        .formatted(
                                hold,
                                room,
                                evidence.wanted(),
                                arithmetic
                                        + (daemons.isZero()
                                                ? ""
                                                : ", of which its DaemonSet pods request "
                                                        + Prose.sum(tightest, daemons))))
                .about(Bound.ROOM)
                .hint("run fewer or smaller pods", "add nodes")
                .curedBy(fix -> shrinkOrAddNodes(evidence, nodes, fix));
    }

    private static void shrinkOrAddNodes(Evidence evidence, NodeSet nodes, Remedies fix) {
        SmallerRequests.toFit(evidence, nodes, LEAST_SHARE_WORTH_OFFERING, fix);
        new NewNodes(evidence, nodes, fix).alike();
    }

    static Cause slots(Evidence evidence, NodeSet full) {
        Node node = evidence.nodes().node(full.first());
        String takes = Prose.agreeing(full.size(), "it", node.name()) + " allows at most "
                + Prose.count(node.allocatable().count(Resources.PODS), "pod");
        return Cause.of(Code.POD_SLOTS, evidence.specField())
                .saying("%s %s no free pod slot: %s".formatted(evidence.names(full), Prose.has(full.size()), takes));
    }

    static void raiseMaxPods(Evidence evidence, NodeSet full, int more, Remedies fix) {
        Resources slots = Resources.of(Map.of(Resources.PODS, Quantity.of(more)));
        fix.onNodes(
                "raise maxPods by " + more + " on " + evidence.names(full),
                full,
                each -> each.withAllocatable(each.allocatable().plus(slots)));
    }

    /**
     * The cause for nodes with too little of a resource free. The hint and remedies apply only if other pods use it.
     *
     * @param hint builds the hint from a remark, which may be empty, on the pod that requests the most
     */
    static Cause taken(
            Evidence evidence, String resource, NodeSet full, UnaryOperator<String> hint, Consumer<Remedies> remedies) {
        NodeResourcesFit fit = evidence.chain().fit();
        int roomiest = full.stream()
                .reduce((best, node) -> fit.free(resource, node) > fit.free(resource, best) ? node : best)
                .orElseThrow();
        Node node = evidence.nodes().node(roomiest);
        String field = RequestShare.field(evidence, resource);
        String wanted = "the pod requests " + RequestShare.request(evidence, resource);
        List<String> requests = RequestShare.shares(evidence, resource).stream()
                .map(part -> part.written().name() + "=" + part.amount(resource))
                .toList();
        Quantity offered = node.allocatable().get(resource);
        Quantity installed = node.devices().get(resource);
        if (!offered.isZero() && installed.exceeds(offered)) {
            return Cause.of(Code.NODE_UNAVAILABLE, field)
                    .involving(resource, requests, node.name(), offered, installed)
                    .saying("%s, but only %s of the %s on %s are healthy"
                            .formatted(wanted, offered, installed, node.name()))
                    .hint("check the device plugin's log; the pod can use the devices once they are healthy");
        }
        if (offered.isZero()) {
            return Cause.of(Code.NODE_UNAVAILABLE, field)
                    .involving(resource, requests, evidence.listedNames(full), full.size())
                    .saying("%s, which %s %s not offer yet"
                            .formatted(wanted, evidence.names(full), Prose.agreeing(full.size(), "does", "do")))
                    .hint(
                            "check the node's driver and device plugin; a GPU node offers the resource once both are running");
        }
        String free = Prose.amount(resource, Prose.tidy(resource, fit.free(resource, roomiest)));
        String where = full.size() == 1
                ? node.name() + " has " + free + " free"
                : "%s%s nodes that it may use each have at most %s free (%s has the most)"
                        .formatted(
                                full.equals(evidence.candidateNodes().nodes) ? "the " : "",
                                full.size(),
                                free,
                                node.name());
        int placed = evidence.placedOnSameNodes();
        String after = placed > 0 ? "after placing " + Prose.count(placed, "pod") + ", " : "";
        Occupancy occupancy = evidence.view().occupancy();
        ToLongFunction<Pod> share = pod -> pod.spec().sizing().request().count(resource);
        String holder = evidence.others(occupancy.load(roomiest).pods(), full).stream()
                .filter(pod -> share.applyAsLong(pod) > 0)
                .max(Comparator.comparingLong(share))
                .map(pod -> " (" + evidence.names(List.of(pod)) + " requests the most there)")
                .orElse("");
        Priority priority = evidence.pod().spec().priority();
        String preemptionHint = !priority.mayPreempt() && priority.rank() > occupancy.lowestPriority()
                ? "; preemptionPolicy: Never keeps this pod from evicting others"
                : "";
        return Cause.of(Code.NO_ROOM, field)
                .saying("%s, but %s%s".formatted(wanted, after, where))
                .hint(hint.apply(holder) + preemptionHint)
                .curedBy(remedies);
    }
}
