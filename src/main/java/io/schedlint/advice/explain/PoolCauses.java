package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.evidence.NodeSelection;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.size.SizeCauses;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.cluster.autoscaling.MachineSize;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Autoscaling;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.pools.PoolOffer;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.AutoscalerStatus;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Taint;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains how autoscaled node pools will help a pod, or why the pool that it selects will not. */
final class PoolCauses {

    private PoolCauses() {}

    static List<Cause> explainRefusals(Evidence evidence) {
        NodeSelection selection = evidence.candidateNodes().selection;
        return Stream.concat(
                        selection.pools().stream().flatMap(pool -> refusal(evidence, pool).stream()),
                        selection.typos().stream()
                                .filter(typo -> typo.mended() == null)
                                .flatMap(typo -> exclusions(evidence, typo.nodeRequirement())))
                .map(cause -> cause.about(Bound.POOLS))
                .toList();
    }

    /** What the autoscalers will do, or why they will not. */
    static List<Cause> explainOffers(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        List<PoolOffer> offers = assessment.upperBound().offers();
        if (assessment.autoscalerWillHelp()) {
            return possibleGrowth(evidence);
        }
        List<Obstacle> obstacles = ObstacleCauses.closest(evidence).stream()
                .filter(obstacle -> !isExplainedByRefusal(evidence, obstacle))
                .toList();
        List<Cause> causes = new ArrayList<>(ObstacleCauses.explain(evidence, obstacles));
        if (!offers.isEmpty()
                && assessment.isTooLow(Bound.POOLS)
                && causes.stream().noneMatch(cause -> Bound.POOLS.equals(cause.bound()))) {
            causes.add(Cause.of(Code.TOTAL_CAPACITY, evidence.countField())
                    .saying("even with %s scaled up to the limit, at most %s of the %s pods fit"
                            .formatted(
                                    titles(evidence, offers),
                                    assessment.upperBound().fitting(),
                                    evidence.wanted()))
                    .about(Bound.POOLS)
                    .hint("run fewer pods", "raise the pool's limit")
                    .curedBy(fix -> offers.forEach(offer -> PoolLimits.raise(evidence, offer.pool(), fix))));
        } else if (assessment.dependsOnUnlikelyNodes()) {
            causes.add(unlikely(evidence, offers));
        } else if (causes.isEmpty()
                && assessment.verdict() == Verdict.WAITS
                && assessment.pending() != null
                && assessment.couldUseNewNodes()) {
            causes.addAll(tooLittleGrowth(evidence, offers));
        }
        return causes;
    }

    /** The upper bound has already given the pool's taint or size as the reason. */
    private static boolean isExplainedByRefusal(Evidence evidence, Obstacle obstacle) {
        return evidence.candidateNodes().selection.pools().contains(obstacle.pool())
                && !ofTaintsAndSize(evidence, obstacle.pool()).isEmpty();
    }

    /** For pools that could run the pod, and of which no rule is known to stop them. */
    private static List<Cause> tooLittleGrowth(Evidence evidence, List<PoolOffer> offers) {
        List<PoolOffer> likely =
                offers.stream().filter(offer -> offer.likelyPods() > 0).toList();
        long pods = evidence.assessment().placedWithNewNodes();
        if (likely.isEmpty()
                || pods >= evidence.wanted()
                || evidence.chain().refusal() != null
                || evidence.chain().lacksAffinityTarget()) {
            return List.of();
        }
        return List.of(Cause.of(Code.AUTOSCALER, evidence.specField())
                .saying("with the nodes that %s may still add, at most %s of the %s will run"
                        .formatted(titles(evidence, likely), pods, Prose.count(evidence.wanted(), "pod")))
                .hint("check the pool's status and limits"));
    }

    private static Cause unlikely(Evidence evidence, List<PoolOffer> all) {
        Cause cause = Cause.of(Code.AUTOSCALER, evidence.specField());
        List<PoolOffer> offers = all.stream()
                .filter(offer -> offer.pods() > offer.likelyPods()
                        && !(offer.likelyPods() > 0 && offer.pool().template() != null))
                .toList();
        if (offers.isEmpty()) {
            return cause.saying(
                    "the pods did not all run in a simulation of the idle cluster either, but that does not prove that they never can");
        }
        return offers.get(0).pool().isDescribed()
                ? cause.saying("the pod may still run, because %s may offer nodes that schedlint does not know about"
                                .formatted(titles(evidence, offers)))
                        .hint("if there are no such nodes, the pod stays Pending")
                : cause.saying("the pod may still run, because %s may add any kind of node"
                                .formatted(titles(evidence, offers)))
                        .hint(
                                "for a definite verdict, let schedlint read the node pools, or set provisioning: none and declare them under nodePools in its settings");
    }

    /** For pools that may serve the pods, although no scale-up could be simulated to the end. */
    private static List<Cause> possibleGrowth(Evidence evidence) {
        Autoscaling autoscaling = evidence.assessment().autoscaling();
        Cause cause = Cause.of(Code.AUTOSCALER, evidence.specField());
        if (autoscaling.unsure().isEmpty()) {
            return List.of(cause.saying("with the nodes that the autoscaler will add, %s of the %s will run at a time"
                    .formatted(autoscaling.placed(), Prose.count(evidence.wanted(), "pod"))));
        }
        for (Obstacle obstacle : autoscaling.obstacles()) {
            if (obstacle.detail() instanceof Obstacle.AtLimit limit
                    && !obstacle.isCertain()
                    && limit.resource().equals(KarpenterPool.NODES)) {
                return List.of(cause.saying(
                                "%s is limited to %s, which is too few, but Karpenter may overshoot that limit"
                                        .formatted(
                                                obstacle.pool().title(),
                                                ScaleUpText.amount(limit.resource(), limit.limit())))
                        .hint("raise the limit to be sure"));
            }
        }
        Map<Boolean, List<PoolOffer>> byUndeclared = autoscaling.unsure().stream()
                .collect(Collectors.partitioningBy(offer -> offer.pool().kind() == Pool.Kind.UNDECLARED));
        List<PoolOffer> undeclared = Objects.requireNonNull(byUndeclared.get(true));
        List<PoolOffer> others = Objects.requireNonNull(byUndeclared.get(false));
        List<Cause> causes = new ArrayList<>();
        if (!others.isEmpty() && others.get(0).pool().kind() == Pool.Kind.FARGATE) {
            causes.add(cause.saying(
                            "Fargate will run the pod if a Fargate profile selects it, but schedlint cannot see the profiles")
                    .hint("if no profile selects the pod, fix the other findings"));
        } else if (!others.isEmpty()) {
            causes.add(cause.saying(
                            "no node can take the pod now; %s may add one, but schedlint does not know enough about the new nodes to be sure"
                                    .formatted(titles(evidence, others)))
                    .hint(
                            evidence.assessment().knownPoolWillHelp()
                                    ? ""
                                    : "if no node is added, fix the other findings"));
        }
        if (!undeclared.isEmpty()) {
            Pool first = undeclared.get(0).pool();
            causes.add(cause.saying(
                            "%s may add a node for the pod, but has no nodes now, so their labels, taints and size are unknown"
                                    .formatted(titles(evidence, undeclared)))
                    .hint("for a definite verdict, declare the pool under nodePools in schedlint's settings"
                            + (mayName(evidence, first) ? ", with name: " + first.name() : "")));
        }
        return causes;
    }

    private static List<Cause> refusal(Evidence evidence, Pool pool) {
        List<Cause> causes = ofTaintsAndSize(evidence, pool);
        if (!causes.isEmpty()
                || ObstacleCauses.closest(evidence).stream()
                        .anyMatch(obstacle -> obstacle.pool().equals(pool))) {
            return causes;
        }
        return List.of(Cause.of(Code.TOTAL_CAPACITY, evidence.countField())
                .saying("only %s suits the pod, and it cannot add a node that the pod could use"
                        .formatted(pool.title()))
                .hint("raise the pool's size or limits")
                .curedBy(fix -> PoolLimits.raise(evidence, pool, fix)));
    }

    private static List<Cause> ofTaintsAndSize(Evidence evidence, Pool pool) {
        List<Cause> causes = new ArrayList<>();
        for (Taint taint : pool.shape().taints()) {
            if (!evidence.rules().tolerates(taint) && !evidence.view().passes(taint)) {
                causes.add(Cause.of(Code.TAINT, evidence.field("tolerations"))
                        .involving(pool.name(), taint)
                        .saying("the nodes of %s would be tainted %s".formatted(pool.title(), taint))
                        .hint("add a toleration", "")
                        .curedBy(fix ->
                                fix.supply("tolerate " + taint, "", TaintCauses.tolerating(evidence, taint, fix))));
            }
        }
        causes.addAll(ofSize(evidence, pool));

        return causes;
    }

    /** The Karpenter pools whose own requirements rule out a label that their cloud has. */
    private static Stream<Cause> exclusions(Evidence evidence, NodeRequirement nodeRequirement) {
        String key = Labels.stable(nodeRequirement.requirement().key());
        List<Cause> causes = new ArrayList<>();
        for (Pool pool : evidence.view().pools()) {
            NodeLabels met = pool.shape().labels().meeting(List.of(nodeRequirement.requirement()));
            if (pool.source() instanceof KarpenterPool karpenter
                    && (met == null || pool.shape().machines().apply(met).isEmpty())) {
                List<Requirement> against = karpenter.requirements().stream()
                        .filter(stated -> met == null
                                ? Labels.stable(stated.key()).equals(key)
                                : isOfMachine(key) && isOfMachine(stated.key()))
                        .toList();
                if (!against.isEmpty()) {
                    causes.add(Cause.of(Code.SELECTOR_VALUE, nodeRequirement.pointer())
                            .involving(pool.name(), nodeRequirement.requirement(), nodeRequirement.origin())
                            .saying("%s cannot create a node with %s, because it requires %s"
                                    .formatted(
                                            pool.title(),
                                            nodeRequirement,
                                            Prose.list(against.stream()
                                                    .map(Requirement::toString)
                                                    .toList())))
                            .hint("select what the pool allows, or widen its requirements"));
                }
            }
        }
        return causes.stream().limit(Prose.MOST_LISTED);
    }

    private static boolean isOfMachine(String key) {
        return key.contains("/instance-") || key.contains("/sku-");
    }

    /** Compares the request with the pool's machine type that comes closest to fitting it. */
    private static List<Cause> ofSize(Evidence evidence, Pool pool) {
        PoolFit fit = new PoolFit(new FilterChain(evidence.view().idle(), evidence.pod()), List.of(), evidence.kind());
        Resources request = evidence.request();
        MachineSize whole = Collections.max(
                fit.machines(pool),
                Comparator.comparingDouble(each -> share(each.less(fit.daemons(pool, each)), request)));
        Resources taken = fit.daemons(pool, whole);
        MachineSize machine = whole.less(taken);
        List<Cause> causes = new ArrayList<>();
        request.amounts().forEach((resource, amount) -> {
            Quantity limit = pool.limits().amounts().getOrDefault(resource, Quantity.UNLIMITED);
            Quantity most = machine.size().has(resource)
                    ? Prose.tidy(resource, machine.size().count(resource))
                    : Quantity.UNLIMITED;
            Quantity daemons = taken.get(resource);
            if (!amount.isZero() && machine.lacks(resource)) {
                causes.add(Cause.of(Code.RESOURCE_MISSING, RequestShare.field(evidence, resource))
                        .saying("the pod requests %s, but %s has none"
                                .formatted(RequestShare.request(evidence, resource), pool.title()))
                        .hint("select a pool that has this resource, or add machine types that have it to this pool"));
            } else if (amount.exceeds(limit) && most.exceeds(limit)) {
                Cause cause = SizeCauses.tooLargeForPool(
                        evidence,
                        resource,
                        limit,
                        "%s is limited to %s in total".formatted(pool.title(), Prose.amount(resource, limit)));
                causes.add(
                        (cause.direction().isEmpty() ? cause : cause.hint(cause.direction(), "raise the pool's limit"))
                                .curedBy(fix -> PoolLimits.raise(evidence, pool, fix)));
            } else if (amount.exceeds(most)) {
                String after = daemons.isZero() ? "" : ", after " + Prose.sum(resource, daemons) + " for DaemonSets";
                causes.add(SizeCauses.tooLargeForPool(
                        evidence,
                        resource,
                        most,
                        "a node of %s offers at most %s%s"
                                .formatted(pool.title(), Prose.amount(resource, most), after)));
            }
        });
        return causes;
    }

    /** The fraction of the request that the machine covers, for the scarcest resource. */
    private static double share(MachineSize machine, Resources request) {
        return request.names().stream()
                .filter(resource -> request.count(resource) > 0)
                .mapToDouble(resource -> machine.lacks(resource)
                        ? 0
                        : machine.size().has(resource)
                                ? (double) machine.size().count(resource) / request.count(resource)
                                : 1)
                .min()
                .orElse(1);
    }

    /** Anyone can create an autoscaler status ConfigMap, so one from another namespace must not be quoted. */
    private static boolean mayName(Evidence evidence, Pool pool) {
        return evidence.revealsOtherNamespaces()
                || !(pool.source() instanceof AutoscalerStatus status)
                || evidence.view().settings().isAutoscalerNamespace(status.key().namespace());
    }

    static String title(Evidence evidence, Pool pool) {
        return mayName(evidence, pool) ? pool.title() : "a cluster-autoscaler group";
    }

    private static String titles(Evidence evidence, List<PoolOffer> offers) {
        return Prose.list(offers.stream()
                        .map(offer -> title(evidence, offer.pool()))
                        .distinct()
                        .toList())
                .replaceFirst("(.*) and ", "$1 or ");
    }
}
