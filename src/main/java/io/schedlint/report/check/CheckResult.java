package io.schedlint.report.check;

import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that one run of {@code check} found.
 *
 * @param others how many objects of the input are not workloads
 * @param unreadable the kinds that could not be read from the cluster, each with the reason
 */
public record CheckResult(
        List<CheckedWorkload> workloads, Judgement release, int others, Map<Kind, String> unreadable) {
    /** Returns a copy whose workloads are traced back to their source files. */
    public CheckResult with(List<CheckedWorkload> traced) {
        return new CheckResult(traced, release, others, unreadable);
    }

    public List<Judgement> judgements() {
        return workloads.stream().map(CheckedWorkload::judgement).toList();
    }

    /** The workloads, plus the release if it has findings. It is located at the first workload that would not run. */
    List<CheckedWorkload> entries() {
        if (release.findings().isEmpty()) {
            return workloads;
        }
        CheckedWorkload first = workloads.stream()
                .filter(workload -> workload.judgement().verdict().isAtLeast(Verdict.WAITS))
                .findFirst()
                .orElse(workloads.get(0));
        return Stream.concat(workloads.stream(), Stream.of(first.withJudgement(release)))
                .toList();
    }
}
