package io.schedlint.report.check;

import io.schedlint.model.Kind;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.render.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of {@code check} found.
 *
 * @param others how many objects of the input are not workloads
 * @param unreadable the kinds that could not be read from the cluster, each with the reason
 * @param affected the running workloads outside the input that it makes worse, each located at the object to blame
 * @param base null without {@code --base}
 * @param coverage null without {@code --gitops}
 */
public record CheckResult(
        List<CheckedWorkload> workloads,
        Judgement release,
        int others,
        Map<Kind, String> unreadable,
        List<CheckedWorkload> affected,
        @Nullable Base base,
        @Nullable Coverage coverage) {
    /** @param revision as the user named it */
    public record Base(String revision, BaseComparison release) {}

    public CheckResult(List<CheckedWorkload> workloads, Judgement release, int others, Map<Kind, String> unreadable) {
        this(workloads, release, others, unreadable, List.of(), null, null);
    }

    /** Returns a copy whose workloads are traced back to their source files. */
    public CheckResult with(List<CheckedWorkload> traced) {
        List<CheckedWorkload> merged = IntStream.range(0, workloads.size())
                .mapToObj(index -> workloads.get(index).tracedAs(traced.get(index)))
                .toList();
        return new CheckResult(merged, release, others, unreadable, affected, base, coverage);
    }

    public CheckResult withRelease(Judgement other) {
        return new CheckResult(workloads, other, others, unreadable, affected, base, coverage);
    }

    public CheckResult withAffected(List<CheckedWorkload> found) {
        return new CheckResult(workloads, release, others, unreadable, found, base, coverage);
    }

    public CheckResult withCoverage(@Nullable Coverage counted) {
        return new CheckResult(workloads, release, others, unreadable, affected, base, counted);
    }

    CheckResult withBase(List<CheckedWorkload> compared, Base revision) {
        return new CheckResult(compared, release, others, unreadable, affected, revision, coverage);
    }

    public List<Judgement> judgements() {
        return workloads.stream().map(CheckedWorkload::judgement).toList();
    }

    /** The judgements that decide the exit status. */
    public List<Judgement> counted() {
        Stream<Judgement> faults =
                entries().stream().filter(CheckedWorkload::isNewFault).map(CheckedWorkload::judgement);
        return (base == null ? Stream.concat(Stream.of(release), faults) : faults).toList();
    }

    /**
     * The workloads, the release if it has findings, and the affected workloads. The release is located at the first
     * workload that would not run.
     */
    List<CheckedWorkload> entries() {
        List<CheckedWorkload> entries = new ArrayList<>(workloads);
        if (!release.findings().isEmpty()) {
            CheckedWorkload first = workloads.stream()
                    .filter(workload -> workload.judgement().verdict().isAtLeast(Verdict.WAITS))
                    .findFirst()
                    .orElse(workloads.get(0));
            entries.add(first.withJudgement(release).withBase(base == null ? null : base.release()));
        }
        entries.addAll(affected);
        return entries;
    }
}
