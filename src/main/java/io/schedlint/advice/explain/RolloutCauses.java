package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedy;
import io.schedlint.advice.size.QuotaCauses;
import io.schedlint.advice.words.Prose;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.placement.QuotaLedger;
import io.schedlint.filter.Rejection;
import io.schedlint.filter.Tally;
import io.schedlint.model.Kind;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.IntOrPercent;
import io.schedlint.model.workload.Strategy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Explains a rollout that the workload's own old pods hold up. */
final class RolloutCauses {
    private RolloutCauses() {}

    static void explain(Inquiry inquiry) {
        Assessment assessment = inquiry.assessment();
        Attempt today = assessment.today();
        Pod blocker = today.progress().blocker();
        if (blocker != null) {
            inquiry.add(new Cause(
                    Code.ROLLOUT_DEADLOCK,
                    Weight.PASSING,
                    "/spec/podManagementPolicy",
                    "pod " + blocker.name()
                            + " of the old template is Pending, and under OrderedReady nothing is replaced until it runs",
                    "after applying this, delete that pod",
                    remedies -> remedies.add(Remedy.inCluster(
                            "delete pod " + blocker.name() + " after applying this",
                            (view, editor) -> editor.remove(blocker.key())))));
        } else if (today.progress().oldPodsLeft() > 0
                && (isOnlyObstacleForGood(inquiry)
                        || inquiry.attempt().progress().isComplete())) {
            int left = today.progress().oldPodsLeft();
            inquiry.add(new Cause(
                    Code.ROLLOUT_DEADLOCK,
                    Weight.lastingIf(assessment.deadlocked()),
                    field(inquiry),
                    "the rollout stops: " + keeps(inquiry) + " keeps " + Prose.count(left, "old pod")
                            + " until a new one runs, and " + obstacle(today),
                    hint(inquiry),
                    remedies -> addRemedies(inquiry, today, remedies)));
        }
    }

    /** Where the new pods would not run anyway, letting the old ones go would only take the workload down. */
    private static boolean isOnlyObstacleForGood(Inquiry inquiry) {
        return inquiry.assessment().deadlocked()
                && inquiry.assessment().ceiling().pods() >= inquiry.needed();
    }

    static Cause next(Inquiry inquiry, Attempt blocked) {
        return new Cause(
                Code.NEXT_ROLLOUT,
                Weight.NOTE,
                field(inquiry),
                "this fits, but its next rollout will deadlock: " + keeps(inquiry)
                        + " keeps every old pod until a new one runs, and " + obstacle(blocked),
                hint(inquiry));
    }

    private static String field(Inquiry inquiry) {
        return inquiry.workload().kind().equals(Kind.DEPLOYMENT) ? "/spec/strategy" : "/spec/updateStrategy";
    }

    private static String keeps(Inquiry inquiry) {
        Strategy strategy = inquiry.workload().strategy();
        if (!inquiry.workload().kind().equals(Kind.DEPLOYMENT)) {
            return inquiry.isDaemon() ? "maxSurge " + strategy.maxSurge() : "replacing one pod at a time";
        }
        IntOrPercent unavailable = strategy.maxUnavailable();
        return "maxUnavailable " + unavailable
                + (unavailable.percent()
                        ? " (" + strategy.unavailable(inquiry.wanted()) + " of " + inquiry.wanted() + ")"
                        : "");
    }

    private static String hint(Inquiry inquiry) {
        if (!inquiry.workload().kind().equals(Kind.DEPLOYMENT)) {
            return inquiry.isDaemon()
                    ? "set maxSurge: 0 and maxUnavailable: 1"
                    : "make room for one more pod, or delete the old pods";
        }
        PodRules rules = inquiry.pod().spec().podRules();
        boolean countsOldPods =
                !rules.antiAffinity().isEmpty() || !rules.spread().isEmpty();
        return "set maxUnavailable: " + nextUnavailable(inquiry)
                + " or use Recreate, so that an old pod goes first; or "
                + (countsOldPods
                        ? "add matchLabelKeys: [pod-template-hash] to the rule"
                        : "make room for the maxSurge pod");
    }

    private static long nextUnavailable(Inquiry inquiry) {
        return inquiry.workload().strategy().unavailable(inquiry.wanted()) + 1;
    }

    private static String obstacle(Attempt attempt) {
        Tally pending = attempt.progress().pending();
        if (pending == null) {
            return attempt.simulation().quota().lines().stream()
                    .filter(QuotaLedger.Line::isExhausted)
                    .findFirst()
                    .map(line -> "ResourceQuota " + line.quota().name() + " has no " + line.name() + " left for it")
                    .orElse("no new pod is created");
        }
        Pod pod = attempt.simulation().chain().pod();
        Set<String> obstacles = new LinkedHashSet<>();
        for (Rejection rejection : pending.rejections()) {
            switch (rejection.reason()) {
                case AVOIDED, REPELLED -> obstacles.add("anti-affinity");
                case PORT_TAKEN ->
                    obstacles.add("host port " + pod.spec().sizing().hostPorts().get(0));
                case INSUFFICIENT -> obstacles.add("too little free " + rejection.resource());
                case TOO_MANY_PODS -> obstacles.add("no free pod slot");
                case CLAIM_IN_USE -> obstacles.add("a ReadWriteOncePod claim");
                case DISK_CONFLICT, TOO_MANY_VOLUMES, NO_VOLUME, NO_STORAGE -> obstacles.add("volumes");
                case SKEW -> obstacles.add("topology spread");
                case CORDONED -> obstacles.add("cordons");
                case OTHER_NAME,
                        TAINTED,
                        NOT_NAMED,
                        NOT_SELECTED,
                        VOLUME_ELSEWHERE,
                        VOLUME_ZONE,
                        SPREAD_KEY_MISSING,
                        NO_PARTNER -> {}
            }
        }
        return "no node takes it beside them" + (obstacles.isEmpty() ? "" : " (" + String.join(", ", obstacles) + ")");
    }

    private static void addRemedies(Inquiry inquiry, Attempt today, List<Remedy> remedies) {
        String rolling = field(inquiry) + "/rollingUpdate";
        if (inquiry.isDaemon()) {
            remedies.add(Remedy.supply(
                    "set maxSurge to 0 and maxUnavailable to 1, so that each old pod goes before its new one starts",
                    inquiry.patching()
                            .set(rolling + "/maxSurge", 0)
                            .set(rolling + "/maxUnavailable", 1)
                            .patch()));
        } else if (inquiry.workload().kind().equals(Kind.DEPLOYMENT) && nextUnavailable(inquiry) <= inquiry.wanted()) {
            int unavailable = (int) nextUnavailable(inquiry);
            remedies.add(Remedy.supply(
                    "set maxUnavailable to " + unavailable + ", so that an old pod frees its room first",
                    inquiry.patching()
                            .set(rolling + "/maxUnavailable", unavailable)
                            .patch()));
        }
        if (today.isOutOfQuota()) {
            today.simulation().quota().lines().stream()
                    .filter(QuotaLedger.Line::isExhausted)
                    .forEach(line ->
                            remedies.add(QuotaCauses.raise(line, line.hard().plus(line.perReplica()))));
        } else {
            NewNodes.like(inquiry, inquiry.chain().eligible(), remedies);
        }
    }
}
