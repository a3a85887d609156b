package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.text.ShortageFindings;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Shortage;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Installer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Judges all the objects that are applied together, in the order of Helm, Flux or Argo CD. The release's own claims, classes and quotas
 * count, and its workloads share the cluster's resources.
 *
 * @param parts one judgement for each workload of the input, in the input's order
 * @param whole the overall judgement, without waived findings; it reports the shortages that several parts share
 */
public record Release(List<Judgement> parts, Judgement whole) {
    public static final ObjectKey KEY = ObjectKey.of(Installer.RELEASE, "");

    public static Release judge(
            ClusterView cluster, List<ClusterObject> input, Map<ObjectKey, Hook> hooks, Advisor.Options options) {
        ReleaseJudge judge = new ReleaseJudge(cluster, input, hooks, options);
        List<Judgement> parts = judge.parts();
        List<Judgement> counted =
                parts.stream().filter(part -> judge.counts(part.workload())).toList();
        return new Release(parts, whole(counted, judge.competition()));
    }

    private static Judgement whole(List<Judgement> parts, CompetingWorkloads competition) {
        List<Finding> findings = competition.shortages().stream()
                .map(shortage -> ShortageFindings.of(shortage, "these workloads"))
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
                findings.isEmpty()
                        && parts.stream()
                                .filter(part -> part.effectiveVerdict() == Verdict.WAITS)
                                .allMatch(Judgement::waitsRoutinely),
                parts.stream().anyMatch(Judgement::cutShort));
    }

    private static int sum(List<Judgement> parts, ToIntFunction<Judgement> count) {
        return (int) Math.min(
                Integer.MAX_VALUE, parts.stream().mapToLong(count::applyAsInt).sum());
    }
}
