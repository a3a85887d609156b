package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.Part;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.growth.Pool;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.pools.Offer;
import io.schedlint.filter.Bound;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.List;

/** Explains what pools that can grow will do for a pod, or why the one that it selects will not. */
final class PoolCauses {
    private PoolCauses() {}

    static List<Cause> explainRefusals(Evidence evidence) {
        return evidence.suspects().selection.pools().stream()
                .flatMap(pool -> refusal(evidence, pool).stream())
                .map(cause -> cause.about(Bound.POOLS))
                .toList();
    }

    static List<Cause> explainOffers(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        List<Offer> offers = assessment.ceiling().offers();
        if (!offers.isEmpty() && assessment.isTooLow(Bound.POOLS)) {
            return List.of(Cause.of(Code.TOTAL_CAPACITY, evidence.countField())
                    .saying("even with %s grown to the limit, at most %s of the %s pods fit"
                            .formatted(titles(offers), assessment.ceiling().fitting(), evidence.wanted()))
                    .about(Bound.POOLS)
                    .hint("run fewer pods", "raise the pool's limit"));
        }
        if (assessment.today().progress().pending() == null
                || evidence.chain().refusal() != null
                || evidence.chain().awaitsPartner()) {
            return List.of();
        }
        List<Offer> undeclared = offers.stream()
                .filter(offer -> offer.pool().kind() == Pool.Kind.UNDECLARED)
                .toList();
        List<Offer> known =
                offers.stream().filter(offer -> !undeclared.contains(offer)).toList();
        List<Cause> causes =
                new ArrayList<>(known.isEmpty() ? List.of() : List.of(growth(evidence.specField(), known)));
        if (!undeclared.isEmpty()) {
            causes.add(Cause.of(Code.AUTOSCALER, evidence.specField())
                    .saying("%s may add a node for it, but has none now, so its labels, taints and size are unknown"
                            .formatted(titles(undeclared)))
                    .hint("to have this checked, declare it under nodePools in schedlint's settings, with name: "
                            + undeclared.get(0).pool().name()));
        }
        return causes;
    }

    private static Cause growth(String field, List<Offer> offers) {
        List<Offer> growing =
                offers.stream().filter(offer -> offer.podsNow() > 0).toList();
        if (growing.isEmpty()) {
            return Cause.of(Code.AUTOSCALER, field)
                    .saying("%s could add a node for it, but is not ready or is at its limit".formatted(titles(offers)))
                    .hint("look at the pool's status and limits");
        }
        if (growing.get(0).pool().kind() == Pool.Kind.FARGATE) {
            return Cause.of(Code.AUTOSCALER, field)
                    .saying("Fargate will run the pod if a profile selects it, which the cluster does not show")
                    .hint("if no profile does, mend the other findings");
        }
        return Cause.of(Code.AUTOSCALER, field)
                .saying("no node can take the pod now; %s may add one".formatted(titles(growing)))
                .hint("nothing need change: the pod waits for the new node");
    }

    private static List<Cause> refusal(Evidence evidence, Pool pool) {
        List<Cause> causes = new ArrayList<>();
        for (Taint taint : pool.shape().taints()) {
            if (!evidence.rules().tolerates(taint) && !evidence.view().passes(taint)) {
                causes.add(Cause.of(Code.TAINT, evidence.field("tolerations"))
                        .saying("the nodes of %s would be tainted %s".formatted(pool.title(), taint))
                        .hint("add a toleration", "")
                        .curedBy(fix ->
                                fix.supply("tolerate " + taint, "", TaintCauses.tolerating(evidence, taint, fix))));
            }
        }
        Resources most = pool.shape().size().orElse(pool.limits());
        evidence.request().amounts().forEach((resource, amount) -> {
            String field = Part.field(evidence, resource);
            String wanted = "the pod requests " + Part.request(evidence, resource) + ", but " + pool.title();
            if (most.has(resource) && amount.exceeds(most.get(resource))) {
                causes.add(Cause.of(Code.REQUEST_TOO_LARGE, field)
                        .saying("%s offers at most %s".formatted(wanted, Prose.amount(resource, most.get(resource))))
                        .hint("request less, or give the pool larger nodes"));
            } else if (!most.has(resource)
                    && Resources.isExtended(resource)
                    && !pool.shape().devices().test(resource)) {
                causes.add(Cause.of(Code.RESOURCE_MISSING, field)
                        .saying("%s has none".formatted(wanted))
                        .hint("select a pool that has it"));
            }
        });
        if (causes.isEmpty()) {
            causes.add(Cause.of(Code.TOTAL_CAPACITY, evidence.countField())
                    .saying("only %s suits the pod, and it may add no node that the pod could use"
                            .formatted(pool.title()))
                    .hint("raise the pool's size or limits"));
        }
        return causes;
    }

    private static String titles(List<Offer> offers) {
        return Prose.list(offers.stream().map(offer -> offer.pool().title()).toList())
                .replaceFirst("(.*) and ", "$1 or ");
    }
}
