package io.schedlint.advice.release;

import io.schedlint.advice.Advisor;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.PodSet;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;

/** Judges the Helm hooks that do not run at the same time as the rest of their release. */
final class HelmHooks {
    private HelmHooks() {}

    /** @param supplies the release's other objects, by whether they exist when the hook runs */
    static Judgement beforeInstall(
            ClusterView cluster, Map<Boolean, List<ClusterObject>> supplies, Submission hook, Advisor.Options options) {
        ClusterView view = SupportingObjects.applied(cluster, supplies.getOrDefault(true, List.of()));
        Judgement judgement = Advisor.judge(view, hook, options);
        List<String> late = supplies.getOrDefault(false, List.of()).stream()
                .map(ClusterObject::key)
                .filter(key -> isNamedBy(hook.workload(), key) && view.find(key, ClusterObject.class) == null)
                .map(key -> key.kind().title() + " " + key.name())
                .toList();
        boolean isStuck = !late.isEmpty() && judgement.effectiveVerdict().isAtLeast(Verdict.WAITS);
        return !isStuck
                ? judgement
                : judgement
                        .withFixes(List.of())
                        .waiting(
                                judgement.placed(),
                                new Finding(
                                        Code.HELM_HOOK,
                                        Severity.WARNING,
                                        "metadata.annotations",
                                        "it is a pre-install hook, and Helm creates %s only after the hook has finished"
                                                .formatted(Prose.list(late)),
                                        "make that a pre-install hook too, with a lower helm.sh/hook-weight, or run this as post-install"),
                                Advisor.isWaived(hook.workload(), Code.HELM_HOOK));
    }

    static Judgement apart(Judgement judgement) {
        return judgement.verdict() == Verdict.SCHEDULABLE
                ? judgement
                : judgement.waivedBy(new Finding(
                        Code.HELM_HOOK,
                        Severity.NOTE,
                        "metadata.annotations",
                        "it is a hook that no install or upgrade runs, so it does not count",
                        "it matters for helm test, rollback or uninstall"));
    }

    private static boolean isNamedBy(Workload workload, ObjectKey key) {
        return (key.namespace().isEmpty() || key.namespace().equals(workload.namespace()))
                && workload.podSets().stream().map(PodSet::template).anyMatch(template -> {
                    PodSpec spec = template.spec();
                    Map<Kind, String> named = Map.of(
                            Kind.SERVICE_ACCOUNT,
                            template.traits().serviceAccount(),
                            Kind.PRIORITY_CLASS,
                            spec.priority().className(),
                            Kind.RUNTIME_CLASS,
                            spec.runtimeClassName());
                    return key.name().equals(named.get(key.kind()))
                            || (key.kind().equals(Kind.PERSISTENT_VOLUME_CLAIM)
                                    && spec.volumes().stream()
                                            .anyMatch(volume -> volume instanceof Volume.Claimed claim
                                                    && claim.claimName().equals(key.name())));
                });
    }
}
