package io.schedlint.advice;

import io.schedlint.advice.text.ScaleUpText;
import io.schedlint.advice.text.ShortageFindings;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.JointScaleUp;
import io.schedlint.engine.Shortage;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.scaleup.LaunchedNode;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Combines the judgements of an object's pod sets into one, with the worst verdict and the total pod counts. */
final class GroupJudgement {
    /** The findings that a pod set gets when it only waits for resources that the other sets use. */
    private static final Set<Code> OF_WAITING =
            Set.of(Code.NO_ROOM, Code.POD_SLOTS, Code.QUOTA_EXCEEDED, Code.NEXT_ROLLOUT);

    private static final int MOST_FIXES = 3;

    private GroupJudgement() {}

    /** @param parts one for each of the group's sets */
    static Judgement of(GroupAssessment group, List<Judgement> parts, List<Fix> fixes, Deadline deadline) {
        List<Finding> findings = new ArrayList<>();
        List<Finding> waived = new ArrayList<>();
        List<Judgement> faulty = parts.stream()
                .filter(part -> part.verdict() != Verdict.SCHEDULABLE)
                .toList();
        boolean isPromised = group.verdict() == Verdict.WAITS
                && faulty.stream().noneMatch(part -> part.scaleUp().isEmpty());
        JointScaleUp joint = isPromised ? JointScaleUp.of(group.view(), List.of(group.submission()), deadline) : null;
        List<AddedNodes> scaleUp =
                joint != null && joint.leftOver().isEmpty() ? LaunchedNode.byPool(joint.nodes()) : List.of();
        if (!scaleUp.isEmpty()) {
            findings.add(ScaleUpText.finding(scaleUp));
        } else if (isPromised) {
            List<String> pools = faulty.stream()
                    .flatMap(part -> part.scaleUp().stream())
                    .map(AddedNodes::title)
                    .distinct()
                    .toList();
            findings.add(SharedScaleUps.tooFewNodes(pools, "for all of its pod sets"));
        }
        // What a queue does with the whole object, and what is not known about it, is said once.
        List<Finding> ofEverySet = parts.get(0).findings().stream()
                .filter(finding -> (finding.code() == Code.QUEUED && finding.severity() == Severity.NOTE)
                        || ((finding.code() == Code.NOT_MODELLED
                                        || finding.code().isAboutQueue())
                                && parts.stream()
                                        .allMatch(part -> part.findings().stream()
                                                .anyMatch(
                                                        other -> other.message().equals(finding.message())))))
                .toList();
        findings.addAll(ofEverySet);
        for (Shortage shortage : group.shortages()) {
            Finding finding = ShortageFindings.of(shortage, "its pod sets");
            (Advisor.isWaived(group.workload(), finding.code()) ? waived : findings).add(finding);
        }
        for (int index = 0; index < parts.size(); index++) {
            String set =
                    group.sets().get(index).submission().workload().source().name();
            parts.get(index).findings().stream()
                    .filter(finding ->
                            finding.code() != Code.AUTOSCALER || finding.severity() != Severity.NOTE || !isPromised)
                    .filter(finding ->
                            ofEverySet.stream().noneMatch(said -> said.message().equals(finding.message())))
                    .filter(finding -> group.shortages().isEmpty() || !OF_WAITING.contains(finding.code()))
                    .forEach(finding -> findings.add(new Finding(
                            finding.code(),
                            finding.severity(),
                            finding.field(),
                            set + ": " + finding.message(),
                            finding.hint(),
                            finding.involved())));
            waived.addAll(parts.get(index).waived());
        }
        findings.sort(Comparator.comparing(Finding::severity));
        Judgement worst = Collections.max(parts, Comparator.comparing(Judgement::verdict));
        return new Judgement(
                worst.workload(),
                group.verdict(),
                parts.stream().mapToInt(Judgement::wanted).sum(),
                group.placed(),
                worst.schedulerMessage(),
                worst.dropouts(),
                findings,
                waived,
                fixes.isEmpty() ? ofQueue(group, parts, deadline) : fixes,
                isPromised
                        ? !scaleUp.isEmpty()
                        : !faulty.isEmpty() && faulty.stream().allMatch(Judgement::autoscalerWillHelp),
                scaleUp,
                parts.stream().anyMatch(Judgement::cutShort));
    }

    /** A queue holds all pod sets at once, so each set's patches are tried on the whole object. */
    private static List<Fix> ofQueue(GroupAssessment group, List<Judgement> parts, Deadline deadline) {
        Manifest manifest = group.workload().manifest();
        if (manifest == null || group.sets().get(0).queue() == null) {
            return List.of();
        }
        Predicate<Fix> works = fix -> {
            Workload patched = fix.patch().isEmpty() ? null : manifest.patched(fix.patch());
            if (patched == null) {
                return false;
            }
            Submission before = group.submission();
            GroupAssessment after = new Solver(group.view())
                    .assess(
                            new Submission(patched, before.previous(), before.restarts(), before.isFromFile()),
                            deadline);
            return after.verdict() != Verdict.NEVER
                    && after.sets().stream()
                            .allMatch(set -> set.verdict() == Verdict.SCHEDULABLE || set.waitsRoutinely());
        };
        try {
            return deadline.forOptionalWork(3)
                    .bound(() -> parts.stream()
                            .flatMap(part -> part.fixes().stream())
                            .distinct()
                            .sorted(Comparator.comparing(Fix::rank))
                            .filter(works)
                            .limit(MOST_FIXES)
                            .toList());
        } catch (Deadline.OutOfTime late) {
            return List.of();
        }
    }
}
