package io.schedlint.report.check;

import io.schedlint.model.result.Judgement;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The judgements for the input at the revision that {@code --base} names, on the same cluster.
 *
 * @param revision as the user named it
 * @param release null if the input does not exist there, or cannot be judged
 * @param affected finds the running workloads that it makes worse, which is seldom needed
 */
public record Baseline(
        String revision,
        List<Judgement> workloads,
        @Nullable Judgement release,
        Supplier<List<Judgement>> affected) {
    /** Returns a copy in which the workloads and the release are compared with those of the base. */
    public CheckResult compare(CheckResult result) {
        // Several documents may have one name. They are paired in their order.
        Map<WorkloadName, Queue<Judgement>> counterparts = workloads.stream()
                .collect(Collectors.groupingBy(Baseline::name, Collectors.toCollection(ArrayDeque::new)));
        List<CheckedWorkload> compared = new ArrayList<>();
        for (CheckedWorkload workload : result.workloads()) {
            Queue<Judgement> named = counterparts.get(name(workload.judgement()));
            compared.add(
                    workload.withBase(BaseComparison.of(workload.judgement(), named == null ? null : named.poll())));
        }
        boolean hasWorse = compared.stream().anyMatch(CheckedWorkload::isNewFault);
        return result.withBase(
                compared,
                new CheckResult.Base(revision, BaseComparison.ofRelease(result.release(), release, hasWorse)));
    }

    /** A running workload that the base does not affect is compared with what it is on the cluster now. */
    public List<CheckedWorkload> compareAffected(List<CheckedWorkload> entries) {
        if (entries.isEmpty()) {
            return entries;
        }
        Map<WorkloadName, Judgement> counterparts = Stream.concat(workloads.stream(), affected.get().stream())
                .collect(Collectors.toMap(Baseline::name, judgement -> judgement, (first, last) -> last));
        return entries.stream()
                .map(entry -> {
                    Judgement counterpart = counterparts.get(name(entry.judgement()));
                    CheckedWorkload.Harm harm = entry.harm();
                    return entry.withBase(
                            counterpart == null || harm == null
                                    ? new BaseComparison(harm == null ? null : harm.before(), true)
                                    : BaseComparison.of(entry.judgement(), counterpart));
                })
                .toList();
    }

    private static WorkloadName name(Judgement judgement) {
        return WorkloadName.of(judgement.workload());
    }
}
