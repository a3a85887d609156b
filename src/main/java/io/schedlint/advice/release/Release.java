package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.text.ShortageFindings;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Shortage;
import io.schedlint.engine.Submission;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Judges all the objects that are applied together, in Helm's order. The release's own claims, classes and quotas
 * count, and its workloads share the cluster's resources.
 *
 * @param parts one judgement for each workload of the input, in the input's order
 * @param whole the overall judgement, without waived findings; it reports the shortages that several parts share
 */
public record Release(List<Judgement> parts, Judgement whole) {
    public static final ObjectKey KEY = ObjectKey.of(new Kind("", "Release"), "");

    public static Release judge(
            ClusterView cluster, List<ClusterObject> input, Map<ObjectKey, Hook> hooks, Advisor.Options options) {
        Function<ClusterObject, Hook> hookOf = object -> hooks.getOrDefault(object.key(), Hook.NONE);
        List<Workload> workloads = input.stream()
                .filter(Workload.class::isInstance)
                .map(Workload.class::cast)
                .toList();
        List<ClusterObject> supplies =
                input.stream().filter(object -> !(object instanceof Workload)).toList();

        // A second document for the same object replaces the first: it does not compete with it.
        Map<ObjectKey, Workload> last = new LinkedHashMap<>();
        workloads.forEach(workload -> last.put(workload.key(), workload));
        ClusterView base = withLenders(SupportingObjects.applied(cluster, supplies), last);
        Function<Workload, Submission> submit = workload -> Submission.ofFile(
                workload, hooks.containsKey(workload.key()) ? null : cluster.workload(workload.key()));
        CompetingWorkloads competition = new CompetingWorkloads(
                base,
                last.values().stream()
                        .filter(workload -> hookOf.apply(workload).phase() == Hook.Phase.RELEASE)
                        .map(submit)
                        .toList(),
                options);

        List<Judgement> parts = new ArrayList<>();
        List<Judgement> counted = new ArrayList<>();
        for (Workload workload : workloads) {
            Hook hook = hookOf.apply(workload);
            Submission submission = submit.apply(workload);
            parts.add(
                    switch (hook.phase()) {
                        case BEFORE_INSTALL ->
                            HelmHooks.beforeInstall(
                                    cluster,
                                    supplies.stream()
                                            .collect(Collectors.partitioningBy(object ->
                                                    hookOf.apply(object).precedes(hook))),
                                    submission,
                                    options);
                        case BEFORE_UPGRADE -> Advisor.judge(base, submission, options);
                        case RELEASE ->
                            workload.equals(last.get(workload.key()))
                                    ? competition.judge(workload.key())
                                    : Advisor.judge(base, submission, options);
                        case AFTER -> Advisor.judge(competition.end(), submission, options);
                        case APART -> HelmHooks.apart(Advisor.judge(competition.end(), submission, options));
                    });
            if (hook.phase() != Hook.Phase.APART) {
                counted.add(parts.get(parts.size() - 1));
            }
        }
        return new Release(parts, whole(counted, competition));
    }

    /** Adds to the view the release's workloads whose template another workload refers to. */
    private static ClusterView withLenders(ClusterView view, Map<ObjectKey, Workload> release) {
        List<Workload> lenders = release.values().stream()
                .map(Workload::operated)
                .filter(Objects::nonNull)
                .map(operated -> release.get(operated.templateSource()))
                .filter(Objects::nonNull)
                .toList();
        ViewEditor editor = view.edit();
        lenders.forEach(editor::put);
        return lenders.isEmpty() ? view : editor.build();
    }

    private static Judgement whole(List<Judgement> parts, CompetingWorkloads competition) {
        List<Finding> findings = competition.shortages().stream()
                .map(shortage -> ShortageFindings.of(shortage, "the release"))
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
        Verdict verdict = competition.shortages().stream().anyMatch(Shortage::isLasting)
                ? Verdict.NEVER
                : parts.stream()
                        .map(Judgement::effectiveVerdict)
                        .max(Comparator.naturalOrder())
                        .orElse(Verdict.SCHEDULABLE);
        return new Judgement(
                KEY,
                verdict,
                sum(parts, Judgement::wanted),
                sum(parts, Judgement::placed),
                null,
                List.of(),
                findings,
                List.of(),
                competition.fixes(),
                false,
                parts.stream().anyMatch(Judgement::cutShort));
    }

    private static int sum(List<Judgement> parts, ToIntFunction<Judgement> count) {
        return (int) Math.min(
                Integer.MAX_VALUE, parts.stream().mapToLong(count::applyAsInt).sum());
    }
}
