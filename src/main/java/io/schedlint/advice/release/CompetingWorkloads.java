package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.SharedScaleUps;
import io.schedlint.advice.text.ShortageFindings;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.GroupAssessment;
import io.schedlint.engine.GroupBound;
import io.schedlint.engine.Shortage;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.filter.FitError;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.AddedNodes;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges workloads that start together. If they compete for scarce room, all wait, since timing picks the loser. */
final class CompetingWorkloads {
    private final ClusterView base;
    private final Advisor.Options options;
    private final BiPredicate<ObjectKey, ObjectKey> precedes;
    private final Map<ObjectKey, GroupAssessment> alone = new LinkedHashMap<>();
    private final Map<ObjectKey, GroupAssessment> together = new HashMap<>();
    private final Map<ObjectKey, Set<ObjectKey>> rivals = new HashMap<>();
    private final List<GroupAssessment> applied;
    private final ClusterView end;
    private final SharedScaleUps scaleUps;
    private final List<Shortage> shortages = new ArrayList<>();

    /** @param precedes whether a tool applies the first workload before the second, so that timing decides nothing */
    CompetingWorkloads(
            ClusterView base,
            List<Submission> submissions,
            Advisor.Options options,
            BiPredicate<ObjectKey, ObjectKey> precedes) {
        this.precedes = precedes;
        this.base = base;
        this.options = options;
        submissions.forEach(submission ->
                alone.put(submission.workload().key(), new Solver(base).assess(submission, options.budget())));
        Set<ObjectKey> waived = alone.values().stream()
                .filter(this::isWaived)
                .map(group -> group.workload().key())
                .collect(Collectors.toSet());
        // DaemonSets go first, since their pods are tied to nodes. A higher priority wins whenever it arrives.
        Comparator<GroupAssessment> order = Comparator.comparing((GroupAssessment group) ->
                        waived.contains(group.workload().key()))
                .thenComparing(group -> !WorkloadKinds.of(group.workload()).isDaemonSet())
                .thenComparing(GroupAssessment::priority, Comparator.reverseOrder());
        Solver solver = new Solver(base);
        applied = solver.applyAll(
                alone.values().stream()
                        .sorted(order)
                        .map(GroupAssessment::submission)
                        .toList(),
                options.budget());
        end = solver.view();
        applied.forEach(group -> together.put(group.workload().key(), group));
        Map<ObjectKey, List<AddedNodes>> promises = new LinkedHashMap<>();
        applied.forEach(group -> promises.put(group.workload().key(), group.promisedNodes()));
        scaleUps = new SharedScaleUps(
                base,
                applied.stream()
                        .filter(group -> WorkloadKinds.of(group.workload()).startsAtOnce()
                                && (group.verdict() == Verdict.SCHEDULABLE || group.autoscalerWillHelp()))
                        .map(GroupAssessment::submission)
                        .toList(),
                promises,
                options.budget());
        List<GroupAssessment> counted = applied.stream()
                .filter(group -> !waived.contains(group.workload().key()))
                .toList();
        counted.stream().filter(this::hasLost).forEach(loser -> findRivals(loser, counted));
        if (counted.size() > 1
                && counted.stream().anyMatch(group -> group.verdict().isAtLeast(Verdict.WAITS))) {
            findShortages(alone.values().stream()
                    .filter(group -> !waived.contains(group.workload().key()))
                    .flatMap(group -> group.sets().stream())
                    .toList());
        }
    }

    /** The cluster after all the workloads have been applied. */
    ClusterView end() {
        return end;
    }

    List<Shortage> shortages() {
        return shortages;
    }

    /** One fix that covers every shortage, if there is one. */
    List<Fix> fixes() {
        Set<ObjectKey> needy = shortages.stream()
                .flatMap(shortage -> shortage.workloads().stream())
                .collect(Collectors.toSet());
        return needy.isEmpty() || options.fixes() == 0
                ? List.of()
                : Stream.ofNullable(new ClusterExpansion(base, options.budget())
                                .find(
                                        applied.stream()
                                                .map(GroupAssessment::submission)
                                                .toList(),
                                        needy))
                        .toList();
    }

    Judgement judge(ObjectKey key) {
        GroupAssessment group = Objects.requireNonNull(together.get(key));
        Set<ObjectKey> others = rivals.getOrDefault(key, Set.of());
        Judgement judgement =
                Advisor.judge(others.isEmpty() || !hasLost(group) ? group.view() : base, group.submission(), options);
        boolean sharesQuota = shortages.stream()
                .anyMatch(shortage -> shortage instanceof Shortage.OfQuota
                        && shortage.workloads().contains(key));
        judgement = sharesQuota ? withoutOwnQuotaFix(judgement) : judgement;
        if (others.isEmpty()) {
            return scaleUps.applyTo(judgement);
        }
        Finding finding = new Finding(
                Code.COMPETITION,
                Severity.WARNING,
                "",
                "this workload competes with " + ShortageFindings.names(others)
                        + " for room, and timing decides whose pods will wait",
                "see what these workloads lack together");
        List<Finding> present = judgement.findings().stream()
                .filter(other -> other.code() != Code.NEXT_ROLLOUT)
                .toList();
        return judgement
                .with(judgement.verdict(), present)
                .waiting(group.placed(), finding, Advisor.isWaived(group.workload(), Code.COMPETITION));
    }

    /** The workload's own fix would not raise a shared quota enough for the whole release. */
    private static Judgement withoutOwnQuotaFix(Judgement judgement) {
        List<Finding> findings = judgement.findings().stream()
                .map(finding -> finding.code() != Code.QUOTA_EXCEEDED
                        ? finding
                        : new Finding(
                                finding.code(),
                                finding.severity(),
                                finding.field(),
                                finding.message(),
                                "see how much quota these workloads need together"))
                .toList();
        return findings.equals(judgement.findings())
                ? judgement
                : judgement.with(judgement.verdict(), findings).withFixes(List.of());
    }

    private boolean isWaived(GroupAssessment group) {
        Set<String> codes = group.workload().ignoredCodes();
        return !codes.isEmpty()
                && (Stream.of(Code.COMPETITION, Code.TOTAL_CAPACITY, Code.NO_ROOM, Code.QUOTA_EXCEEDED)
                                .anyMatch(code -> Advisor.isWaived(group.workload(), code))
                        || (group.verdict() != Verdict.SCHEDULABLE
                                && Advisor.judge(
                                                        base,
                                                        group.submission(),
                                                        new Advisor.Options(options.budget(), false, 0))
                                                .effectiveVerdict()
                                        == Verdict.SCHEDULABLE));
    }

    /** A workload that gets new nodes in place of the room that others took has lost nothing. */
    private boolean hasLost(GroupAssessment group) {
        return group.verdict() == Verdict.WAITS
                && !group.autoscalerWillHelp()
                && group.placed()
                        < Objects.requireNonNull(alone.get(group.workload().key()))
                                .placed();
    }

    private void findRivals(GroupAssessment loser, List<GroupAssessment> counted) {
        ObjectKey key = loser.workload().key();
        for (GroupAssessment group : counted) {
            ObjectKey other = group.workload().key();
            if (!other.equals(key)
                    && !precedes.test(other, key)
                    && (group.verdict() == Verdict.SCHEDULABLE || group.verdict() == Verdict.WAITS)
                    && ResourceContention.between(loser, group)) {
                rivals.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(other);
                rivals.computeIfAbsent(other, unused -> new LinkedHashSet<>()).add(key);
            }
        }
    }

    private void findShortages(List<Assessment> sets) {
        shortages.addAll(GroupBound.ofRelease(base, sets));
        List<GroupAssessment> unreported = applied.stream()
                .filter(group -> rivals.containsKey(group.workload().key())
                        && hasLost(group)
                        && group.sets().stream()
                                .anyMatch(set -> set.today().progress().pending() != null)
                        && shortages.stream()
                                .noneMatch(shortage -> shortage instanceof Shortage.OfRoom
                                        && shortage.workloads()
                                                .contains(group.workload().key())))
                .toList();
        if (!unreported.isEmpty()) {
            shortages.add(ofToday(unreported));
        }
    }

    private Shortage ofToday(List<GroupAssessment> losers) {
        Set<ObjectKey> keys = new LinkedHashSet<>();
        losers.forEach(loser -> {
            keys.addAll(rivals.getOrDefault(loser.workload().key(), Set.of()));
            keys.add(loser.workload().key());
        });
        List<Assessment> sets = losers.stream()
                .flatMap(loser -> loser.sets().stream())
                .filter(set -> set.verdict() == Verdict.WAITS)
                .toList();
        long left = sets.stream().mapToLong(set -> set.wanted() - set.placed()).sum();
        FitError first = losers.stream()
                .flatMap(loser -> loser.sets().stream())
                .map(set -> set.today().progress().pending())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        return new Shortage.Today(left, first, keys);
    }
}
