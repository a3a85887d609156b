package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.size.Part;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.growth.Pool;
import io.schedlint.cluster.nodes.NodeSets;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.pools.Offer;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Code;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Explains what pools that can grow will do for a pod, or why the one that it selects will not. */
final class PoolCauses {
    private static final int MOST_REPORTED = 3;

    private PoolCauses() {}

    /** Whether the pod is meant for nodes that do not exist yet, so that nothing need be said of those that do. */
    static boolean explainsAlone(Inquiry inquiry) {
        if (inquiry.view().pools().isEmpty()) {
            return false;
        }
        FilterChain idle = new FilterChain(inquiry.view().idle(), inquiry.pod());
        if (inquiry.assessment().ceiling().offers().stream().anyMatch(offer -> isDescribed(offer.pool()))) {
            return NodeSets.without(idle.eligible(), idle.fit().tooSmall()).isEmpty();
        }
        PoolFit fit = new PoolFit(idle, List.of(), inquiry.isDaemon());
        List<Pool> selected = inquiry.view().pools().stream()
                .filter(pool -> pool.kind() == Pool.Kind.DESCRIBED && fit.selects(pool))
                .limit(MOST_REPORTED)
                .toList();
        boolean selectsNodes =
                !inquiry.nodes().selectedBy(inquiry.pod().spec().nodeRules()).isEmpty();
        // A pool matters beside existing nodes only if it has a device that they lack.
        selected.stream()
                .filter(pool -> !selectsNodes || hasMissingDevice(inquiry, pool))
                .forEach(pool -> explainRefusal(inquiry, pool));
        return !selected.isEmpty() && !selectsNodes;
    }

    static void explainOffers(Inquiry inquiry) {
        Assessment assessment = inquiry.assessment();
        List<Offer> offers = assessment.ceiling().offers();
        if (offers.isEmpty()
                || (assessment.today().progress().pending() == null
                        && assessment.ceiling().fitting() >= inquiry.needed())) {
            return;
        }
        if (assessment.ceiling().fitting() < inquiry.needed()) {
            inquiry.add(new Cause(
                    Code.TOTAL_CAPACITY,
                    Weight.LASTING,
                    inquiry.replicasField(),
                    "even with " + titles(offers) + " grown to the limit, at most "
                            + assessment.ceiling().fitting() + " of the " + inquiry.wanted() + " pods fit",
                    "run fewer pods, or raise the pool's limit"));
            return;
        }
        if (inquiry.chain().refusal() != null || inquiry.chain().awaitsPartner()) {
            return;
        }
        Map<Boolean, List<Offer>> byShape = offers.stream()
                .collect(Collectors.partitioningBy(offer -> offer.pool().kind() == Pool.Kind.UNDECLARED));
        List<Offer> known = byShape.getOrDefault(false, List.of());
        List<Offer> undeclared = byShape.getOrDefault(true, List.of());
        if (!known.isEmpty()) {
            reportGrowth(inquiry, known);
        }
        if (!undeclared.isEmpty()) {
            add(
                    inquiry,
                    titles(undeclared)
                            + " may add a node for it, but has none now, so its labels, taints and size are unknown",
                    "to have this checked, declare it under nodePools in schedlint's settings, with name: "
                            + undeclared.get(0).pool().name());
        }
    }

    private static void reportGrowth(Inquiry inquiry, List<Offer> offers) {
        List<Offer> growing =
                offers.stream().filter(offer -> offer.podsNow() > 0).toList();
        if (growing.isEmpty()) {
            add(
                    inquiry,
                    titles(offers) + " could add a node for it, but is not ready or is at its limit",
                    "look at the pool's status and limits");
        } else if (growing.get(0).pool().kind() == Pool.Kind.FARGATE) {
            add(
                    inquiry,
                    "Fargate will run the pod if a profile selects it, which the cluster does not show",
                    "if no profile does, mend the other findings");
        } else {
            add(
                    inquiry,
                    "no node can take the pod now; " + titles(growing) + " may add one",
                    "nothing need change: the pod waits for the new node");
        }
    }

    private static void explainRefusal(Inquiry inquiry, Pool pool) {
        int before = inquiry.causes().size();
        for (Taint taint : pool.shape().taints()) {
            if (!inquiry.pod().spec().nodeRules().tolerates(taint)
                    && !inquiry.view().passes(taint)) {
                inquiry.add(new Cause(
                        Code.TAINT,
                        Weight.LASTING,
                        inquiry.field("tolerations"),
                        "the nodes of " + pool.title() + " would be tainted " + taint,
                        "add a toleration for " + taint));
            }
        }
        Resources request = inquiry.pod().spec().sizing().request();
        Resources most = pool.shape().size().orElse(pool.limits());
        for (String resource : request.names()) {
            String wanted = "the pod requests " + Part.request(inquiry, resource) + ", but " + pool.title();
            if (most.has(resource) && request.get(resource).exceeds(most.get(resource))) {
                String size = Prose.amount(resource, most.get(resource));
                inquiry.add(new Cause(
                        Code.REQUEST_TOO_LARGE,
                        Weight.LASTING,
                        Part.field(inquiry, resource),
                        wanted + " offers at most " + size,
                        "request at most " + size + ", or give the pool larger nodes"));
            } else if (!most.has(resource)
                    && Resources.isExtended(resource)
                    && !pool.shape().devices().test(resource)) {
                inquiry.add(new Cause(
                        Code.RESOURCE_MISSING,
                        Weight.LASTING,
                        Part.field(inquiry, resource),
                        wanted + " has none",
                        "select a pool that has it"));
            }
        }
        if (inquiry.causes().size() == before) {
            inquiry.add(new Cause(
                    Code.TOTAL_CAPACITY,
                    Weight.LASTING,
                    inquiry.replicasField(),
                    "only " + pool.title() + " suits the pod, and it may add no node that the pod could use",
                    "raise the pool's size or limits"));
        }
    }

    private static boolean hasMissingDevice(Inquiry inquiry, Pool pool) {
        return inquiry.pod().spec().sizing().request().names().stream()
                .anyMatch(resource -> !inquiry.nodes().resources().contains(resource)
                        && (pool.shape().size().has(resource)
                                || pool.shape().devices().test(resource)));
    }

    private static boolean isDescribed(Pool pool) {
        return pool.kind() == Pool.Kind.DESCRIBED || pool.kind() == Pool.Kind.ON_DEMAND;
    }

    private static void add(Inquiry inquiry, String message, String hint) {
        inquiry.add(new Cause(
                Code.AUTOSCALER, Weight.PASSING, inquiry.workload().source().spec(), message, hint));
    }

    private static String titles(List<Offer> offers) {
        return Prose.list(offers.stream().map(offer -> offer.pool().title()).toList())
                .replaceFirst("(.*) and ", "$1 or ");
    }
}
