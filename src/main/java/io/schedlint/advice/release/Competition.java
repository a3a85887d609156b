package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.words.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.filter.Tally;
import io.schedlint.model.ObjectKey;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the workloads that start at the same time. Those that compete for too little all wait: the loser is a matter of timing. */
final class Competition {
    private final ClusterView base;
    private final Advisor.Options options;
    private final Map<ObjectKey, Turn> alone = new LinkedHashMap<>();
    private final Map<ObjectKey, Turn> together = new HashMap<>();
    private final Map<ObjectKey, Set<ObjectKey>> rivals = new HashMap<>();
    private final Play play;
    private final List<Shortage> shortages = new ArrayList<>();

    Competition(ClusterView base, List<Submission> submissions, Advisor.Options options) {
        this.base = base;
        this.options = options;
        submissions.forEach(
                submission -> alone.put(submission.workload().key(), Turn.take(base, submission, options.budget())));
        Set<ObjectKey> waived = alone.values().stream()
                .filter(this::isWaived)
                .map(turn -> turn.workload().key())
                .collect(Collectors.toSet());
        // Daemons are part of their nodes, and a higher priority wins whenever it comes.
        Comparator<Turn> order = Comparator.comparing(
                        (Turn turn) -> waived.contains(turn.workload().key()))
                .thenComparing(turn -> !WorkloadKinds.of(turn.workload()).isDaemon())
                .thenComparing(Turn::rank, Comparator.reverseOrder());
        play = Play.of(
                base,
                alone.values().stream().sorted(order).map(Turn::submission).toList(),
                options.budget());
        play.turns().forEach(turn -> together.put(turn.workload().key(), turn));
        List<Turn> counted = play.turns().stream()
                .filter(turn -> !waived.contains(turn.workload().key()))
                .toList();
        counted.stream().filter(this::hasLost).forEach(loser -> findRivals(loser, counted));
        if (counted.size() > 1
                && counted.stream().anyMatch(turn -> turn.verdict().isAtLeast(Verdict.WAITS))) {
            findShortages(alone.values().stream()
                    .filter(turn -> !waived.contains(turn.workload().key()))
                    .flatMap(turn -> turn.sets().stream())
                    .map(Demand::of)
                    .filter(Objects::nonNull)
                    .toList());
        }
    }

    /** The cluster once they are all in place. */
    ClusterView end() {
        return play.end();
    }

    List<Shortage> shortages() {
        return shortages;
    }

    /** One that covers every shortage, if there is one. */
    List<Fix> fixes() {
        Set<ObjectKey> needy = shortages.stream()
                .flatMap(shortage -> shortage.workloads().stream())
                .collect(Collectors.toSet());
        boolean isServed = play.turns().stream()
                .flatMap(turn -> turn.sets().stream())
                .filter(set -> set.verdict().isAtLeast(Verdict.WAITS))
                .allMatch(Assessment::autoscalerWillHelp);
        return needy.isEmpty() || isServed || options.fixes() == 0
                ? List.of()
                : Stream.ofNullable(new Enlargement(base, options.budget())
                                .find(
                                        play.turns().stream()
                                                .map(Turn::submission)
                                                .toList(),
                                        needy))
                        .toList();
    }

    Judgement judge(ObjectKey key) {
        Turn turn = Objects.requireNonNull(together.get(key));
        Set<ObjectKey> others = rivals.getOrDefault(key, Set.of());
        Judgement judgement =
                Advisor.judge(others.isEmpty() || !hasLost(turn) ? turn.view() : base, turn.submission(), options);
        boolean sharesQuota = shortages.stream()
                .anyMatch(shortage -> shortage.code() == Code.QUOTA_EXCEEDED
                        && shortage.workloads().contains(key));
        judgement = sharesQuota ? withoutOwnQuotaFix(judgement) : judgement;
        if (others.isEmpty()) {
            return judgement;
        }
        Finding finding = new Finding(
                Code.COMPETITION,
                Severity.WARNING,
                "",
                "it competes with " + Shortage.names(others)
                        + " for too little room, and timing decides whose pods are left over",
                "see what the release as a whole lacks");
        List<Finding> present = judgement.findings().stream()
                .filter(other -> other.code() != Code.NEXT_ROLLOUT)
                .toList();
        return judgement
                .with(judgement.verdict(), present)
                .waiting(turn.placed(), finding, Advisor.isWaived(turn.workload(), Code.COMPETITION));
    }

    /** Its own would raise the quota by too little. */
    private static Judgement withoutOwnQuotaFix(Judgement judgement) {
        List<Finding> findings = judgement.findings().stream()
                .map(finding -> finding.code() != Code.QUOTA_EXCEEDED
                        ? finding
                        : new Finding(
                                finding.code(),
                                finding.severity(),
                                finding.field(),
                                finding.message(),
                                "see what the release as a whole needs"))
                .toList();
        return findings.equals(judgement.findings())
                ? judgement
                : judgement.with(judgement.verdict(), findings).withFixes(List.of());
    }

    private boolean isWaived(Turn turn) {
        Set<String> codes = turn.workload().ignoredCodes();
        return !codes.isEmpty()
                && (Stream.of(Code.COMPETITION, Code.TOTAL_CAPACITY, Code.NO_ROOM, Code.QUOTA_EXCEEDED)
                                .anyMatch(code -> Advisor.isWaived(turn.workload(), code))
                        || (turn.verdict() != Verdict.SCHEDULABLE
                                && Advisor.judge(
                                                        base,
                                                        turn.submission(),
                                                        new Advisor.Options(options.budget(), false, 0))
                                                .effectiveVerdict()
                                        == Verdict.SCHEDULABLE));
    }

    private boolean hasLost(Turn turn) {
        return turn.verdict() == Verdict.WAITS
                && turn.placed()
                        < Objects.requireNonNull(alone.get(turn.workload().key()))
                                .placed();
    }

    private void findRivals(Turn loser, List<Turn> counted) {
        ObjectKey key = loser.workload().key();
        for (Turn turn : counted) {
            ObjectKey other = turn.workload().key();
            if (!other.equals(key)
                    && (turn.verdict() == Verdict.SCHEDULABLE || turn.verdict() == Verdict.WAITS)
                    && Rivalry.between(loser, turn)) {
                rivals.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(other);
                rivals.computeIfAbsent(other, unused -> new LinkedHashSet<>()).add(key);
            }
        }
    }

    private void findShortages(List<Demand> demands) {
        shortages.addAll(QuotaShortages.among(demands));
        shortages.addAll(new RoomShortages(base, demands).find());
        List<Turn> untold = play.turns().stream()
                .filter(turn -> rivals.containsKey(turn.workload().key())
                        && hasLost(turn)
                        && turn.sets().stream()
                                .anyMatch(set -> set.today().progress().pending() != null)
                        && shortages.stream()
                                .noneMatch(shortage -> shortage.code() == Code.TOTAL_CAPACITY
                                        && shortage.workloads()
                                                .contains(turn.workload().key())))
                .toList();
        if (!untold.isEmpty()) {
            shortages.add(ofToday(untold));
        }
    }

    private Shortage ofToday(List<Turn> losers) {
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
        String lack = sets.stream()
                .map(set -> set.today().progress().pending())
                .filter(Objects::nonNull)
                .findFirst()
                .map(Tally::message)
                .orElse("");
        boolean isServed = sets.stream().allMatch(Assessment::autoscalerWillHelp);
        return new Shortage(
                Code.NO_ROOM,
                "%s do not all fit today, which leaves %s over: %s"
                        .formatted(Shortage.names(keys), Prose.count(left, "pod"), lack.replaceFirst("\\.$", "")),
                isServed
                        ? "nothing need change: an autoscaler may add nodes"
                        : "wait for room, ask for less, or add nodes",
                false,
                keys);
    }
}
