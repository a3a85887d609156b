package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Patching;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.words.NearMiss;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchOperation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explains a pod that is larger than the nodes that it may use, whatever else runs there. */
public final class SizeCauses {
    private final Inquiry inquiry;
    private final NodeTable healthy;
    private final Resources request;

    public SizeCauses(Inquiry inquiry) {
        this.inquiry = inquiry;
        healthy = inquiry.view().idle().nodes();
        request = inquiry.pod().spec().sizing().request();
    }

    /** A pod that requests a GPU means the nodes that have one. */
    public static BitSet withRequestedDevices(Inquiry inquiry, BitSet nodes) {
        BitSet meant = NodeSets.copy(nodes);
        Resources request = inquiry.pod().spec().sizing().request();
        for (String resource : request.names()) {
            if (Resources.isExtended(resource) && request.count(resource) > 0) {
                BitSet without =
                        inquiry.view().idle().nodes().allocatable(resource).below(1);
                meant = NodeSets.orElse(NodeSets.without(meant, without), meant);
            }
        }
        return meant;
    }

    /** Returns the nodes that are large enough; where none is, all of them, except for a DaemonSet. */
    public BitSet explain(BitSet usable) {
        BitSet small = new BitSet();
        List<String> scarce = new ArrayList<>();
        for (String resource : inquiry.chain().fit().resources()) {
            BitSet below = NodeSets.both(usable, healthy.allocatable(resource).below(request.count(resource)));
            if (!below.isEmpty()) {
                small.or(below);
                scarce.add(resource);
            }
        }
        if (!inquiry.isDaemon() && !small.equals(usable)) {
            return NodeSets.without(usable, small);
        }
        int before = inquiry.causes().size();
        for (String resource : scarce) {
            BitSet nodes = inquiry.isDaemon()
                    ? NodeSets.both(small, healthy.allocatable(resource).below(request.count(resource)))
                    : small;
            int largest = healthy.allocatable(resource).largest(nodes);
            long most = healthy.allocatable(resource).get(largest);
            if (most == 0) {
                reportMissing(resource, nodes);
            } else if (most < request.count(resource)) {
                reportTooLarge(resource, nodes, healthy.node(largest));
            }
        }
        if (inquiry.causes().size() == before && !scarce.isEmpty()) {
            reportShape(scarce, small);
        }
        return inquiry.isDaemon() ? NodeSets.without(usable, small) : usable;
    }

    private void reportTooLarge(String resource, BitSet nodes, Node largest) {
        Part part = Part.largest(inquiry, resource);
        Quantity most = largest.allocatable().get(resource);
        Quantity slip = part == null ? null : UnitSlips.ofHuge(resource, part.amount(resource));
        Quantity meant = part != null
                        && slip != null
                        && most.exceeds(slip)
                        && part.amount(resource).exceeds(most.times(4))
                ? slip
                : null;
        String size = Prose.amount(resource, most);
        String offer = inquiry.isDaemon()
                ? inquiry.names(nodes) + Prose.agreeing(nodes.cardinality(), " offers ", " offer at most ") + size
                : "the largest node that it may use, " + largest.name() + ", has " + size + " allocatable";
        inquiry.add(new Cause(
                Code.REQUEST_TOO_LARGE,
                Weight.LASTING,
                Part.field(inquiry, resource),
                "the pod requests " + Part.request(inquiry, resource) + ", but " + offer,
                meant != null
                        ? "did you mean " + meant + "?"
                        : "request at most " + size + ", less what DaemonSets take there, or " + largerNodes(resource),
                remedies -> {
                    if (meant != null && part != null) {
                        remedies.add(repairUnit(part, resource, meant));
                    } else {
                        Shrinking.toFit(inquiry, nodes, 0, remedies);
                        NewNodes.tailored(inquiry, nodes, remedies);
                    }
                }));
    }

    private String largerNodes(String resource) {
        BitSet larger =
                NodeSets.without(healthy.all(), healthy.allocatable(resource).below(request.count(resource)));
        larger.andNot(healthy.selectedBy(inquiry.pod().spec().nodeRules()));
        return larger.isEmpty()
                ? "add a larger node"
                : "widen the node selection, which leaves out " + inquiry.names(larger);
    }

    private Remedy repairUnit(Part part, String resource, Quantity meant) {
        Patching patching = inquiry.patching();
        if (part.written().requests().has(resource) || !part.written().limits().has(resource)) {
            patching.set(part.field("requests", resource), meant.toString());
        }
        Quantity limit = UnitSlips.ofHuge(resource, part.written().limits().get(resource));
        if (limit != null && !meant.exceeds(limit)) {
            patching.set(part.field("limits", resource), limit.toString());
        }
        String was = Prose.amount(resource, part.amount(resource));
        return Remedy.repair(
                "write " + resource + " " + meant + " instead of " + was + " for " + part.title(), patching.patch());
    }

    private void reportMissing(String resource, BitSet nodes) {
        BitSet elsewhere =
                NodeSets.without(healthy.all(), healthy.allocatable(resource).below(1));
        String meant = elsewhere.isEmpty() ? meantResource(resource) : null;
        String hint;
        if (meant != null) {
            hint = "did you mean " + meant + "?";
        } else if (elsewhere.isEmpty()) {
            hint = "add nodes that have it, or install the device plugin or setting that offers it";
        } else {
            hint = "it is on " + inquiry.names(elsewhere) + ": select those, or set it up on the others";
        }
        String lack = inquiry.isDaemon()
                ? inquiry.names(nodes) + Prose.agreeing(nodes.cardinality(), " has", " have") + " none"
                : elsewhere.isEmpty() ? "no node has any" : "no node that it may use has any";
        inquiry.add(new Cause(
                Code.RESOURCE_MISSING,
                Weight.LASTING,
                Part.field(inquiry, resource),
                "the pod requests " + Part.request(inquiry, resource) + ", but " + lack,
                hint,
                remedies -> {
                    if (meant != null) {
                        remedies.add(Remedy.repair(
                                "request " + meant + " instead of " + resource, renamed(resource, meant)));
                    } else {
                        NewNodes.tailored(inquiry, nodes, remedies);
                    }
                }));
    }

    private @Nullable String meantResource(String resource) {
        List<String> offered = new ArrayList<>(healthy.resources());
        offered.remove(resource);
        return NearMiss.misspelt(resource, offered);
    }

    private List<PatchOperation> renamed(String resource, String meant) {
        Patching patching = inquiry.patching();
        for (Part part : Part.containers(inquiry)) {
            for (String side : List.of("requests", "limits")) {
                Object amount = patching.at(part.field(side, resource));
                if (amount != null) {
                    patching.set(part.field(side, meant), amount).remove(part.field(side, resource));
                }
            }
        }
        return patching.patch();
    }

    /** Each resource is on some node, but never all on one. */
    private void reportShape(List<String> scarce, BitSet nodes) {
        Node best = healthy.node(healthy.allocatable(scarce.get(0)).largest(nodes));
        List<String> lacking = scarce.stream()
                .filter(resource ->
                        request.get(resource).exceeds(best.allocatable().get(resource)))
                .map(resource -> resource + " "
                        + Prose.amount(resource, best.allocatable().get(resource)))
                .toList();
        inquiry.add(new Cause(
                Code.REQUEST_TOO_LARGE,
                Weight.LASTING,
                Part.field(inquiry, scarce.get(0)),
                "no one node has "
                        + Prose.list(scarce.stream()
                                .map(resource -> Part.request(inquiry, resource))
                                .toList()) + ": " + best.name() + " has the " + scarce.get(0) + " but only "
                        + Prose.list(lacking),
                "lower one of the requests, or add a node that has all of them",
                remedies -> {
                    Shrinking.toFit(inquiry, nodes, 0, remedies);
                    NewNodes.tailored(inquiry, nodes, remedies);
                }));
    }
}
