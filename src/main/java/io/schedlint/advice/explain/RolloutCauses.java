package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.LooserStrategy;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.size.QuotaCauses;
import io.schedlint.advice.text.Prose;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.QuotaLedger;
import io.schedlint.filter.FitError;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Bisection;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.PatchBuilder;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Explains a rollout that the workload's own old pods hold up. */
final class RolloutCauses {
    private RolloutCauses() {}

    static List<Cause> explain(Evidence evidence) {
        Assessment assessment = evidence.assessment();
        Attempt today = assessment.today();
        Pod blocker = today.progress().blocker();
        if (blocker != null) {
            return List.of(ofPendingPod(assessment.submission(), blocker));
        }
        // If the new pods would not run anyway, deleting the old ones first would only take the workload down.
        boolean isOnlyObstacle = evidence.attempt().progress().isComplete()
                || (assessment.deadlocked() && assessment.upperBound().tooLow().isEmpty());
        int left = today.progress().oldPodsLeft();
        return left == 0 || !isOnlyObstacle
                ? List.of()
                : List.of(
                        cause(Code.ROLLOUT_DEADLOCK, "the rollout stops", Prose.count(left, "old pod"), evidence, today)
                                .about(Bound.ROLLOUT));
    }

    private static Cause ofPendingPod(Submission submission, Pod blocker) {
        Cause cause = Cause.of(Code.ROLLOUT_DEADLOCK, "/spec/podManagementPolicy")
                .saying(
                        "pod %s, from the old template, is Pending, and with OrderedReady the controller replaces no pod until that one runs"
                                .formatted(blocker.name()));
        // For a stored workload there is nothing to apply, and LiveFixes finds the pods to delete.
        return !submission.isFromFile() && !submission.startsRollout()
                ? cause.hint("delete that pod")
                : cause.hint("delete that pod after you apply this manifest")
                        .curedBy(fix -> fix.inCluster(
                                "delete pod " + blocker.name() + " once the new template has been applied",
                                view -> view.edit().remove(blocker.key()).build()));
    }

    static Cause next(Evidence evidence, Attempt blocked) {
        return cause(
                Code.NEXT_ROLLOUT,
                "the workload fits, but its next rollout will deadlock",
                "every old pod",
                evidence,
                blocked);
    }

    /** Offers a strategy that deletes as few old pods as will do before the first new one runs, and at least one. */
    static void loosen(Evidence evidence, Remedies fix) {
        int more = evidence.assessment().today().progress().isComplete()
                ? 1
                : Bisection.least(1, evidence.wanted(), pods -> rollsOutWith(evidence, pods))
                        .orElse(1);
        LooserStrategy looser = LooserStrategy.of(evidence.workload(), evidence.wanted(), more);
        fix.supply(
                looser.action(),
                more == 1 ? "that an old pod frees its room first" : "that old pods free their room first",
                looser.patch());
    }

    private static boolean rollsOutWith(Evidence evidence, int morePods) {
        Assessment assessment = evidence.assessment();
        Workload looser = Objects.requireNonNull(evidence.workload().manifest())
                .patched(LooserStrategy.of(evidence.workload(), evidence.wanted(), morePods)
                        .patch()
                        .operations());
        Deadline deadline = assessment.today().placement().deadline();
        return looser != null
                && new Engine(evidence.view(), assessment.submission().with(looser), deadline)
                        .assess()
                        .today()
                        .progress()
                        .isComplete();
    }

    private static Cause cause(Code code, String opening, String kept, Evidence evidence, Attempt stopped) {
        RollsOut.Limit limit = RollsOut.of(evidence.workload()).limit(evidence.workload(), evidence.wanted());
        boolean surges = evidence.workload().strategy().surges();
        return Cause.of(code, limit.pointer())
                .saying("%s: %s keeps %s until a new one runs, and %s"
                        .formatted(opening, limit.rule(), kept, obstacle(stopped)))
                .hint(
                        "let the rollout delete an old pod first",
                        surges ? "make room for the maxSurge pod" : "make room for one more pod")
                .curedBy(fix -> {
                    loosen(evidence, fix);
                    tellRevisionsApart(evidence, fix);
                    if (stopped.isOutOfQuota()) {
                        exhausted(stopped)
                                .forEach(line -> QuotaCauses.raise(
                                        line.quota(), line.name(), line.hard().plus(line.perReplica()), fix));
                    } else {
                        new NewNodes(evidence, evidence.chain().eligible(), fix).alike();
                    }
                });
    }

    /** Offers matchLabelKeys, which helps only if the old pods' own rules do not keep the new ones away. */
    private static void tellRevisionsApart(Evidence evidence, Remedies fix) {
        PodRules rules = evidence.pod().spec().podRules();
        List<String> fields = new ArrayList<>();
        rules.antiAffinity().forEach(term -> fields.add(AffinityCauses.field(evidence, true, term)));
        rules.spread().forEach(constraint -> fields.add(SpreadCauses.field(evidence, constraint)));
        for (String key : PodCreation.of(evidence.workload()).generatedLabels().stream()
                .limit(1)
                .toList()) {
            PatchBuilder patch = fix.patch();
            fields.stream()
                    .filter(field -> patch.at(field + "/matchLabelKeys") == null)
                    .distinct()
                    .forEach(field -> patch.set(field + "/matchLabelKeys", List.of(key)));
            fix.concede(
                    "add matchLabelKeys: [" + key + "] to the rule",
                    "the rule does not apply between old and new pods",
                    patch);
        }
    }

    private static Stream<QuotaLedger.Line> exhausted(Attempt attempt) {
        return attempt.placement().quota().lines().stream().filter(QuotaLedger.Line::isExhausted);
    }

    private static String obstacle(Attempt attempt) {
        FitError pending = attempt.progress().pending();
        if (pending == null) {
            return exhausted(attempt)
                    .map(line ->
                            "ResourceQuota " + line.quota().name() + " has no " + line.name() + " left for the new pod")
                    .findFirst()
                    .orElse("no new pod is created");
        }
        Set<String> obstacles = new LinkedHashSet<>();
        Sizing sizing = attempt.placement().chain().pod().spec().sizing();
        for (Rejection rejection : pending.rejections()) {
            switch (rejection.reason()) {
                case AVOIDED, REPELLED -> obstacles.add("anti-affinity");
                case PORT_TAKEN ->
                    obstacles.add("host port " + sizing.hostPorts().get(0));
                case INSUFFICIENT -> obstacles.add("too little free " + rejection.subject());
                case TOO_MANY_PODS -> obstacles.add("no free pod slot");
                case CLAIM_IN_USE -> obstacles.add("a ReadWriteOncePod volume");
                case DISK_CONFLICT, TOO_MANY_VOLUMES, NO_VOLUME, NO_STORAGE -> obstacles.add("volumes");
                case NO_DEVICES, DEVICES_ELSEWHERE -> obstacles.add("too few free devices");
                case SKEW -> obstacles.add("topology spread");
                case CORDONED -> obstacles.add("cordons");
                default -> {}
            }
        }
        return "meanwhile no node can take the new pod"
                + (obstacles.isEmpty() ? "" : " (" + String.join(", ", obstacles) + ")");
    }
}
