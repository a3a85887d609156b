package io.schedlint.advice.size;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Explains a pod that is larger than the nodes that it may use, whatever else runs there. */
public final class SizeCauses {
    private static final Quantity ORDINARY_CPUS = Quantity.of(96);

    private final Evidence evidence;
    private final NodeTable healthy;
    private final Occupancy idle;
    private final Resources request;

    private SizeCauses(Evidence evidence) {
        this.evidence = evidence;
        healthy = evidence.healthyNodes();
        idle = evidence.idleRoom();
        request = evidence.request();
    }

    public static List<Cause> explain(Evidence evidence) {
        NodeSet small = evidence.candidateNodes().small;
        boolean matters = small.intersects(evidence.candidateNodes().required)
                || (!small.isEmpty() && small.equals(evidence.candidateNodes().open));
        return matters ? new SizeCauses(evidence).explain(small) : List.of();
    }

    private List<Cause> explain(NodeSet small) {
        List<String> scarce = evidence.chain().fit().resources().stream()
                .filter(resource -> small.intersects(lacking(resource)))
                .toList();
        List<Cause> causes = new ArrayList<>();
        for (String resource : scarce) {
            // Each node that must get a pod is reported for what it lacks, whatever the others have.
            NodeSet nodes = small.within(evidence.candidateNodes().required)
                    .within(lacking(resource))
                    .orElse(small);
            Node largest = largest(resource, nodes);
            if (lacking(resource).contains(healthy.number(largest.name()))) {
                causes.add(
                        largest.allocatable().count(resource) == 0
                                ? missing(resource, nodes)
                                : tooLarge(resource, nodes, largest));
            }
        }
        return (causes.isEmpty() ? List.of(shape(scarce, small)) : causes)
                .stream().map(cause -> cause.about(Bound.NO_NODE)).toList();
    }

    /**
     * For a pod that is larger than a pool's machines.
     *
     * @param offer ends the sentence "the pod requests so much, but ..."
     */
    public static Cause tooLargeForPool(Evidence evidence, String resource, Quantity most, String offer) {
        SizeCauses sizes = new SizeCauses(evidence);
        Cause cause = sizes.cause(Code.REQUEST_TOO_LARGE, resource, offer);
        return sizes.asTypo(cause, resource, most)
                .orElseGet(() -> cause.hint("request less", "give the pool larger nodes")
                        .curedBy(fix -> SmallerRequests.to(evidence, Map.of(resource, most), fix)));
    }

    private Optional<Cause> asTypo(Cause cause, String resource, Quantity most) {
        RequestShare part = RequestShare.largest(evidence, resource);
        Quantity meant = part == null ? null : UnitTypos.ofHuge(resource, part.amount(resource));
        if (part == null || part.isInjected() || meant == null || !most.exceeds(meant)) {
            return Optional.empty();
        }
        // An amount close to an ordinary node's size is not a unit typo.
        Quantity ordinary = resource.equals(Resources.CPU) ? Collections.min(List.of(most, ORDINARY_CPUS)) : most;
        return !part.amount(resource).exceeds(ordinary.times(4))
                ? Optional.empty()
                : Optional.of(
                        cause.hint(Prose.didYouMean(meant, "")).curedBy(fix -> repairUnit(part, resource, meant, fix)));
    }

    private Cause tooLarge(String resource, NodeSet nodes, Node largest) {
        Quantity most = largest.allocatable().get(resource);
        String size = Prose.amount(resource, most);
        String offer = evidence.candidateNodes().required.covers(nodes)
                ? evidence.names(nodes) + Prose.agreeing(nodes.size(), " offers ", " offer at most ") + size
                : "the largest node that it may use, " + largest.name() + ", has only " + size + " allocatable";
        Cause cause = cause(
                Code.REQUEST_TOO_LARGE,
                resource,
                offer + (request.get(resource).exceeds(most) ? "" : kept(resource, largest)));
        NodeSet larger = healthy.all().minus(lacking(resource)).minus(healthy.selectedBy(evidence.rules()));
        return asTypo(cause, resource, most)
                .orElseGet(() -> cause.hint(
                                "request less",
                                larger.isEmpty()
                                        ? "add a larger node"
                                        : "widen the node selection, which leaves out " + evidence.names(larger))
                        .curedBy(fix -> resize(nodes, fix)));
    }

    private static void repairUnit(RequestShare part, String resource, Quantity meant, Remedies fix) {
        PatchBuilder patch = fix.patch();
        if (part.written().requests().has(resource) || !part.written().limits().has(resource)) {
            patch.set(part.field("requests", resource), meant.toString());
        }
        Quantity limit = UnitTypos.ofHuge(resource, part.written().limits().get(resource));
        if (limit != null && !meant.exceeds(limit)) {
            patch.set(part.field("limits", resource), limit.toString());
        }
        String was = Prose.amount(resource, part.amount(resource));
        fix.repair("write %s %s instead of %s for %s".formatted(resource, meant, was, part.title()), patch);
    }

    private Cause missing(String resource, NodeSet nodes) {
        NodeSet elsewhere = healthy.all().minus(healthy.allocatable(resource).below(1));
        List<String> offered = healthy.resources().stream()
                .filter(other -> !other.equals(resource))
                .toList();
        String meant = elsewhere.isEmpty() ? NearMiss.misspelt(resource, offered) : null;
        String hint = elsewhere.isEmpty()
                ? "add nodes that have this resource, or install the device plugin or setting that offers it"
                : "this resource is on " + evidence.names(elsewhere)
                        + ": let the pod run there, or set the resource up on the other nodes";
        String lack = evidence.candidateNodes().required.covers(nodes)
                ? evidence.names(nodes) + " " + Prose.has(nodes.size()) + " none"
                : elsewhere.isEmpty() ? "no node has any" : "no node that it may use has any";
        return cause(Code.RESOURCE_MISSING, resource, lack)
                .hint(Prose.didYouMean(meant, hint))
                .curedBy(
                        meant == null
                                ? fix -> new NewNodes(evidence, nodes, fix).sizedForPod()
                                : fix -> rename(resource, meant, fix));
    }

    private void rename(String resource, String meant, Remedies fix) {
        PatchBuilder patch = fix.patch();
        for (RequestShare part : RequestShare.containers(evidence)) {
            for (String side : List.of("requests", "limits")) {
                Object amount = patch.at(part.field(side, resource));
                if (amount != null) {
                    patch.set(part.field(side, meant), amount).remove(part.field(side, resource));
                }
            }
        }
        fix.repair("request " + meant + " instead of " + resource, patch);
    }

    /** The cause when some node has enough of each resource, but no node has enough of all. */
    private Cause shape(List<String> scarce, NodeSet nodes) {
        String first = scarce.get(0);
        Node best = largest(first, nodes);
        Resources size = best.allocatable().minus(NewNodes.daemonSetRequestsOn(evidence, best));
        List<String> wanted = scarce.stream()
                .map(resource -> RequestShare.request(evidence, resource))
                .toList();
        List<String> lacking = scarce.stream()
                .filter(resource -> request.get(resource).exceeds(size.get(resource)))
                .map(resource -> resource + " " + Prose.amount(resource, size.get(resource)))
                .toList();
        return Cause.of(Code.REQUEST_TOO_LARGE, RequestShare.field(evidence, first))
                .saying("no single node has %s: %s has enough %s but only %s"
                        .formatted(Prose.list(wanted), best.name(), first, Prose.list(lacking)))
                .hint("lower one of the requests", "add a node that is large enough for all the requests")
                .curedBy(fix -> resize(nodes, fix));
    }

    private Cause cause(Code code, String resource, String offer) {
        return Cause.of(code, RequestShare.field(evidence, resource))
                .saying("the pod requests %s, but %s".formatted(RequestShare.request(evidence, resource), offer));
    }

    private void resize(NodeSet nodes, Remedies fix) {
        SmallerRequests.toFit(evidence, nodes, 0, fix);
        new NewNodes(evidence, nodes, fix).sizedForPod();
    }

    private NodeSet lacking(String resource) {
        return idle.free(resource)
                .below(request.count(resource))
                .minus(PodDeviceClaims.servedByClass(evidence.view(), resource));
    }

    private String kept(String resource, Node node) {
        List<Pod> holders = idle.load(healthy.number(node.name())).pods().stream()
                .filter(pod -> pod.spec().sizing().request().count(resource) > 0)
                .toList();
        return ", of which %s is always taken by %s"
                .formatted(
                        Prose.sum(
                                resource,
                                NewNodes.daemonSetRequestsOn(evidence, node).get(resource)),
                        evidence.daemons(holders));
    }

    private Node largest(String resource, NodeSet nodes) {
        return healthy.node(idle.free(resource).largest(nodes));
    }
}
