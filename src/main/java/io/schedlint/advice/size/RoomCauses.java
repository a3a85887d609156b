package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.words.Prose;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.NodeResourcesFit;
import io.schedlint.filter.Reason;
import io.schedlint.filter.Rejection;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.result.Code;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Explains replicas that fit a node one by one, but not all together, or not beside the pods that are there. */
public final class RoomCauses {
    private static final double LEAST_SHARE_WORTH_OFFERING = 0.5;

    private RoomCauses() {}

    public static void explain(Inquiry inquiry, Suspects suspects) {
        BitSet nodes = suspects.nodes();
        if (inquiry.causes().stream()
                        .anyMatch(cause ->
                                cause.code() == Code.REQUEST_TOO_LARGE || cause.code() == Code.RESOURCE_MISSING)
                && !inquiry.isDaemon()) {
            return;
        }
        if (!inquiry.isDaemon() && inquiry.wanted() > 1 && explainTotal(inquiry, nodes)) {
            return;
        }
        BitSet full = suspects.rejectedFor(Reason.TOO_MANY_PODS, Reason.INSUFFICIENT);
        if (!suspects.matters(full) && room(inquiry.chain().fit(), nodes, inquiry.missing()) >= inquiry.missing()) {
            return;
        }
        for (Rejection rejection : suspects.rejections()) {
            if (rejection.reason() == Reason.TOO_MANY_PODS) {
                reportSlots(inquiry, rejection.nodes());
            } else if (rejection.reason() == Reason.INSUFFICIENT) {
                reportTaken(inquiry, rejection.resource(), rejection.nodes(), nodes);
            }
        }
    }

    private static boolean explainTotal(Inquiry inquiry, BitSet nodes) {
        NodeResourcesFit idle = new FilterChain(inquiry.view().idle(), inquiry.pod()).fit();
        long room = room(idle, nodes, inquiry.wanted());
        if (room >= inquiry.wanted()) {
            return false;
        }
        Resources request = inquiry.pod().spec().sizing().request();
        int example = nodes.nextSetBit(0);
        ToLongFunction<String> fitting =
                resource -> idle.free(resource, example) / Math.max(1, request.count(resource));
        String tightest = Collections.min(idle.resources(), Comparator.comparingLong(fitting));
        Node node = inquiry.view().idle().nodes().node(example);
        String offer = node.name() + " has "
                + Prose.amount(tightest, node.allocatable().get(tightest));
        String arithmetic = tightest.equals(Resources.PODS)
                ? offer + " pod slots"
                : "each requests " + Part.request(inquiry, tightest) + " and " + offer;
        inquiry.add(new Cause(
                Code.TOTAL_CAPACITY,
                Weight.lastingIf(room < inquiry.needed()),
                inquiry.replicasField(),
                "even when empty, the "
                        + Prose.agreeing(nodes.cardinality(), "one node", nodes.cardinality() + " nodes")
                        + " that the pods may use "
                        + Prose.agreeing(nodes.cardinality(), "holds", "hold") + " only " + room + " of the "
                        + inquiry.wanted() + ": " + arithmetic,
                "lower " + (inquiry.kind().finishesPodByPod() ? "parallelism" : "replicas")
                        + " or the request, or add nodes",
                remedies -> {
                    Shrinking.toFit(inquiry, nodes, LEAST_SHARE_WORTH_OFFERING, remedies);
                    NewNodes.like(inquiry, nodes, remedies);
                }));
        return true;
    }

    private static void reportSlots(Inquiry inquiry, BitSet full) {
        Node node = inquiry.nodes().node(full.nextSetBit(0));
        int count = full.cardinality();
        inquiry.add(new Cause(
                Code.POD_SLOTS,
                Weight.PASSING,
                inquiry.workload().source().spec(),
                inquiry.names(full) + Prose.agreeing(count, " has", " have") + " no free pod slot: "
                        + Prose.agreeing(count, "it", node.name()) + " takes at most "
                        + Prose.count(node.allocatable().count(Resources.PODS), "pod"),
                "remove pods there, raise the kubelet's maxPods, or add nodes",
                remedies -> {
                    NewNodes.like(inquiry, full, remedies);
                    int more = inquiry.isDaemon() ? 1 : inquiry.missing();
                    remedies.add(Remedy.inCluster(
                            "raise maxPods by " + more + " on " + inquiry.names(full),
                            (view, editor) -> full.stream()
                                    .mapToObj(inquiry.nodes()::node)
                                    .forEach(each -> editor.put(each.withAllocatable(each.allocatable()
                                            .plus(Resources.of(Map.of(Resources.PODS, Quantity.of(more)))))))));
                }));
    }

    private static void reportTaken(Inquiry inquiry, String resource, BitSet full, BitSet nodes) {
        NodeResourcesFit fit = inquiry.chain().fit();
        int roomiest = full.stream()
                .boxed()
                .max(Comparator.comparingLong(node -> fit.free(resource, node)))
                .orElseThrow();
        Node node = inquiry.nodes().node(roomiest);
        String wanted = "the pod requests " + Part.request(inquiry, resource);
        if (node.allocatable().get(resource).isZero()) {
            inquiry.add(new Cause(
                    Code.NODE_UNAVAILABLE,
                    Weight.PASSING,
                    Part.field(inquiry, resource),
                    wanted + ", which " + inquiry.names(full) + Prose.agreeing(full.cardinality(), " does", " do")
                            + " not offer yet",
                    "a GPU node offers it once its driver and device plugin are up: look at those"));
            return;
        }
        String free = Prose.amount(resource, Prose.tidy(resource, fit.free(resource, roomiest)));
        String where = full.cardinality() == 1
                ? node.name() + " has " + free + " free"
                : "the most that is free on " + (full.equals(nodes) ? "the " : "") + full.cardinality()
                        + " nodes that it may use is " + free + ", on " + node.name();
        int placed = inquiry.attempt().progress().placed();
        List<Pod> holders = inquiry
                .others(inquiry.view().occupancy().load(roomiest).pods(), full)
                .stream()
                .max(Comparator.comparingLong(
                        pod -> pod.spec().sizing().request().count(resource)))
                .filter(pod -> pod.spec().sizing().request().count(resource) > 0)
                .stream()
                .toList();
        inquiry.add(new Cause(
                Code.NO_ROOM,
                Weight.PASSING,
                Part.field(inquiry, resource),
                wanted + ", but "
                        + (placed > 0 && !inquiry.isDaemon() ? "after " + Prose.count(placed, "pod") + " " : "")
                        + where,
                "wait for room" + (holders.isEmpty() ? "" : " (" + inquiry.names(holders) + " holds the most there)")
                        + ", request less, or add nodes"
                        + (forgoesPreemption(inquiry) ? "; preemptionPolicy: Never keeps it from evicting others" : ""),
                remedies -> {
                    Shrinking.toFit(inquiry, nodes, LEAST_SHARE_WORTH_OFFERING, remedies);
                    if (inquiry.isDaemon()) {
                        NewNodes.enlarge(inquiry, full, remedies);
                    } else {
                        NewNodes.like(inquiry, nodes, remedies);
                    }
                }));
    }

    private static boolean forgoesPreemption(Inquiry inquiry) {
        Priority priority = inquiry.pod().spec().priority();
        return !priority.mayPreempt()
                && priority.rank() > inquiry.view().occupancy().lowestPriority();
    }

    private static long room(NodeResourcesFit fit, BitSet nodes, long enough) {
        long room = 0;
        for (int node = nodes.nextSetBit(0); node >= 0 && room < enough; node = nodes.nextSetBit(node + 1)) {
            room += fit.room(node);
        }
        return room;
    }
}
