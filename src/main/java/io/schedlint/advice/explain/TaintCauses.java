package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.CandidateNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.evidence.UntoleratedTaints;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.Assessment;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PatchBuilder;
import java.util.List;
import java.util.Set;

/** Explains the permanent taints on the nodes that a pod is meant for. */
final class TaintCauses {
    private TaintCauses() {}

    /** If every candidate node is tainted, reports the taints that the author most likely meant to tolerate. */
    static List<Cause> explainBlocking(Evidence evidence) {
        UntoleratedTaints taints = evidence.candidateNodes().taints;
        if (!taints.excludeAllNodes()) {
            return List.of();
        }
        int all = taints.closed.size();
        boolean isGuess = !taints.closed.intersects(evidence.nodes().selectedBy(evidence.rules()));
        return taints.all.stream()
                .limit(Prose.MOST_LISTED)
                .map(barrier -> {
                    int count = barrier.nodes().size();
                    String subject = count < all
                            ? "%s of the %s nodes that the pod could use %s".formatted(count, all, Prose.is(count))
                            : isGuess
                                    ? Prose.agreeing(count, "that node is also", "those " + count + " nodes are also")
                                    : Prose.agreeing(
                                            count,
                                            "the only node that the pod could use is",
                                            "the " + count + " nodes that the pod could use are");
                    String message =
                            "%s tainted %s (%s)".formatted(subject, barrier.taint(), evidence.names(barrier.nodes()));
                    return of(evidence, barrier, message, true)
                            .involving(evidence.listedNames(barrier.nodes()), all, count == all && isGuess)
                            .about(Bound.NO_NODE);
                })
                .toList();
    }

    /** If the untainted nodes are too few or too small, reports the taints on the other nodes. */
    static List<Cause> explainOthers(Evidence evidence) {
        CandidateNodes candidateNodes = evidence.candidateNodes();
        Assessment assessment = evidence.assessment();
        // If the pod's own nodes will become available again, nodes reserved for others are irrelevant.
        boolean awaitsItsNodes = assessment.verdict() == Verdict.WAITS
                && (!candidateNodes.unavailable().isEmpty()
                        || candidateNodes.nodes.intersects(
                                evidence.chain().fit().tooSmall().minus(candidateNodes.small)));
        if (candidateNodes.taints.excludeAllNodes()
                || awaitsItsNodes
                || evidence.attempt().progress().pending() == null
                || evidence.chain().refusal() != null) {
            return List.of();
        }
        NodeSet selected = candidateNodes
                .taints
                .closed
                .minus(candidateNodes.required)
                .within(evidence.nodes().selectedBy(evidence.rules()));
        NodeSet helpful = selected.minus(Rejection.nodesOf(evidence.chain().everyRejection(selected).stream()
                .filter(rejection -> rejection.reason() != Reason.TAINTED)
                .toList()));
        // Nobody expects to use the control plane's resources, but people do count its nodes as available.
        boolean areTooFew = assessment.upperBound().tooLow().stream()
                .anyMatch(
                        bound -> bound.rule() == Bound.Rule.ONE_PER_DOMAIN || bound.rule() == Bound.Rule.ONE_PER_NODE);
        List<UntoleratedTaints.UntoleratedTaint> untolerated = candidateNodes.taints.all.stream()
                // Where a pool is meant to grow for the pod, the few system nodes are no alternative.
                .filter(barrier -> !barrier.taint().key().equals("CriticalAddonsOnly")
                        || assessment.autoscaling().obstacles().isEmpty())
                .filter(barrier -> barrier.nodes().intersects(helpful) && (areTooFew || isAllowed(evidence, barrier)))
                .toList();
        // A pod that only lacks room is hardly meant for reserved pools. If there is just one, it still may be.
        boolean lacksOnlyRoom = !areTooFew
                && !selectsItsNodes(evidence)
                && !candidateNodes.small.covers(candidateNodes.open)
                && candidateNodes
                        .rejectedFor(Reason.INSUFFICIENT, Reason.TOO_MANY_PODS)
                        .covers(candidateNodes.nodes);
        return untolerated.stream()
                .filter(barrier -> !lacksOnlyRoom
                        || barrier.nearToleration() >= 0
                        || barrier.isToleratedByRelease()
                        || (untolerated.size() == 1 && !marksHardware(barrier.taint())))
                .limit(Prose.MOST_LISTED)
                .map(barrier -> {
                    int count = barrier.nodes().size();
                    String subject = Prose.count(count, "other node") + " " + Prose.is(count);
                    return of(
                            evidence,
                            barrier,
                            subject + " tainted " + barrier.taint()
                                    + (barrier.nearToleration() < 0 ? ", which the pod does not tolerate" : ""),
                            false);
                })
                .toList();
    }

    private static boolean marksHardware(Taint taint) {
        return taint.key().endsWith("/gpu")
                || Set.of(Labels.ARCH, Labels.OS).contains(taint.key())
                || Labels.CAPACITY_KEYS.contains(taint.key());
    }

    static PatchBuilder tolerating(Evidence evidence, Taint taint, Remedies fix) {
        String operator = taint.value().isEmpty() ? "Exists" : "Equal";
        return fix.patch()
                .append(
                        evidence.field("tolerations"),
                        PatchBuilder.fields(
                                "key",
                                taint.key(),
                                "operator",
                                operator,
                                "value",
                                taint.value(),
                                "effect",
                                taint.effect()));
    }

    private static Cause of(
            Evidence evidence, UntoleratedTaints.UntoleratedTaint barrier, String message, boolean isTheOnlyWay) {
        Taint taint = barrier.taint();
        int index = barrier.nearToleration();
        Toleration near =
                index < 0 ? null : evidence.written().nodeRules().tolerations().get(index);
        String field = evidence.field("tolerations") + (near == null ? "" : "/" + index);
        boolean isAllowed = isAllowed(evidence, barrier);
        Cause cause = Cause.of(Code.TAINT, field)
                .involving(taint, barrier.nodes().size(), near == null ? "" : mismatch(near, taint))
                .saying(message + (near == null ? "" : ", and your toleration " + difference(near, taint)));
        cause = !isAllowed
                ? cause.hint("this taint marks the control plane, so add a worker node instead of tolerating it")
                : near != null
                        ? cause.hint("correct the toleration", "")
                        : isTheOnlyWay
                                ? cause.hint("add a toleration", "")
                                : cause.hint("if the pod is meant to run there, it needs a toleration");
        boolean isChosen = near != null || barrier.isToleratedByRelease() || selectsItsNodes(evidence);
        return cause.curedBy(fix -> {
            // A toleration that matches some node's taint is not a typo.
            if (near != null && evidence.nodes().taints().keySet().stream().noneMatch(near::tolerates)) {
                fix.repair("tolerate " + taint + " instead of " + near, mended(field, near, taint, fix.patch()));
            } else if (barrier.isToleratedByRelease()) {
                fix.supply(
                        "tolerate " + taint + ", as other workloads in these manifests do",
                        "",
                        tolerating(evidence, taint, fix));
            } else if (isAllowed && (near != null || (isTheOnlyWay && isChosen))) {
                fix.supply("tolerate " + taint, "", tolerating(evidence, taint, fix));
            } else if (isAllowed && isTheOnlyWay) {
                fix.concede(
                        "tolerate " + taint,
                        "the pods run on nodes that are set aside for something else",
                        tolerating(evidence, taint, fix));
            }
            if (isTheOnlyWay && !(isAllowed && isChosen)) {
                new NewNodes(evidence, barrier.nodes(), fix).sizedForPod();
            }
        });
    }

    private static PatchBuilder mended(String pointer, Toleration toleration, Taint taint, PatchBuilder patch) {
        if (!toleration.key().equals(taint.key())) {
            patch.set(pointer + "/key", taint.key());
        }
        if (!toleration.accepts(taint.value())) {
            patch.set(pointer + "/value", taint.value());
            if (toleration.match() != Toleration.Match.EQUAL) {
                patch.set(pointer + "/operator", "Equal");
            }
        }
        if (!toleration.effect().isEmpty() && !toleration.effect().equals(taint.effect())) {
            // Only NoExecute allows tolerationSeconds.
            patch.set(pointer + "/effect", taint.effect()).remove(pointer + "/tolerationSeconds");
        }
        return patch;
    }

    /** The first field of a toleration that does not match, and its value. */
    private static String mismatch(Toleration toleration, Taint taint) {
        if (!toleration.key().equals(taint.key())) {
            return "key=" + toleration.key();
        }
        return toleration.accepts(taint.value()) ? "effect=" + toleration.effect() : "value=" + toleration.value();
    }

    private static String difference(Toleration toleration, Taint taint) {
        if (!toleration.key().equals(taint.key())) {
            return "has the key " + toleration.key();
        }
        return !toleration.accepts(taint.value())
                ? (toleration.value().isEmpty()
                        ? "has neither a value nor operator: Exists"
                        : toleration.match() == Toleration.Match.EQUAL
                                ? "has the value \"" + toleration.value() + "\""
                                : "matches only " + toleration)
                : "has the effect " + toleration.effect();
    }

    /** Tolerating the control plane's taint is suggested only for a pod that, or whose release, already targets those nodes. */
    private static boolean isAllowed(Evidence evidence, UntoleratedTaints.UntoleratedTaint barrier) {
        return !barrier.taint().marksControlPlane()
                || barrier.isToleratedByRelease()
                || barrier.nearToleration() >= 0
                || NodeRequirement.alternatives(evidence).stream()
                        .flatMap(List::stream)
                        .map(NodeRequirement::requirement)
                        .anyMatch(nodeRequirement ->
                                Taint.isControlPlaneKey(nodeRequirement.key()) && !nodeRequirement.accepts(null));
    }

    private static boolean selectsItsNodes(Evidence evidence) {
        NodeRules rules = evidence.written().nodeRules();
        return evidence.candidateNodes().selection.meant().size()
                        < evidence.nodes().size()
                || !rules.affinity().isEmpty()
                || !Set.of(Labels.OS, Labels.ARCH)
                        .containsAll(rules.nodeSelector().keySet());
    }
}
