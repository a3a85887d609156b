package io.schedlint.advice;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One judgement of an object from those of its pod sets, which share the room: the worst verdict, and the sums. */
public final class PodSets {
    private PodSets() {}

    static Judgement judge(
            ClusterView view,
            List<Submission> sets,
            Deadline deadline,
            BiFunction<ClusterView, Submission, Judgement> judge) {
        List<Judgement> parts = new ArrayList<>();
        for (int index = 0; index < sets.size(); index++) {
            parts.add(judge.apply(after(view, sets.subList(0, index), deadline), sets.get(index)));
        }
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Judgement worst = Collections.max(parts, Comparator.comparing(Judgement::verdict));
        List<Judgement> faulty = parts.stream()
                .filter(part -> part.verdict() != Verdict.SCHEDULABLE)
                .toList();
        List<Submission> others = new ArrayList<>(sets);
        Submission culprit = others.remove(parts.indexOf(worst));
        // A fix must cure the whole object, so it is proved with all other sets in place.
        List<Fix> fixes = faulty.size() == 1
                ? judge.apply(after(view, others, deadline), culprit).fixes()
                : List.of();
        return new Judgement(
                worst.workload(),
                worst.verdict(),
                parts.stream().mapToInt(Judgement::wanted).sum(),
                parts.stream().mapToInt(Judgement::placed).sum(),
                worst.schedulerMessage(),
                worst.dropouts(),
                IntStream.range(0, parts.size())
                        .boxed()
                        .flatMap(index ->
                                parts.get(index).findings().stream().map(finding -> in(sets.get(index), finding)))
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList(),
                parts.stream().flatMap(part -> part.waived().stream()).toList(),
                fixes,
                !faulty.isEmpty() && faulty.stream().allMatch(Judgement::autoscalerWillHelp),
                parts.stream().anyMatch(Judgement::cutShort));
    }

    private static Finding in(Submission set, Finding finding) {
        return new Finding(
                finding.code(),
                finding.severity(),
                finding.field(),
                set.workload().source().name() + ": " + finding.message(),
                finding.hint(),
                finding.involved().isEmpty()
                        ? List.of()
                        : Stream.concat(Stream.of(set.workload().source().name()), finding.involved().stream())
                                .toList());
    }

    /** The cluster once their pods are placed. */
    public static ClusterView after(ClusterView view, List<Submission> sets, Deadline deadline) {
        ClusterView next = view;
        for (Submission set : sets) {
            next = new Engine(next, set, deadline).play().simulation().result();
        }
        return next;
    }
}
