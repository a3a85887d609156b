package io.schedlint.model.workload;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * When an object is applied, by the annotations for Helm's hooks or for Argo CD's hooks and waves.
 *
 * @param onInstall the phases in which an install applies it; none for a test, or a hook of a delete, a rollback or a failed sync
 * @param weight Helm's hook weight, or Argo CD's wave
 * @param isHook it is created afresh each time, and never updated
 * @param isAwaited the tool goes on only once this object has finished or is healthy
 * @param isDeletedOnSuccess it is gone when the next phase starts
 */
public record Hook(
        Installer installer,
        Set<Phase> onInstall,
        Set<Phase> onUpgrade,
        int weight,
        boolean isHook,
        boolean isAwaited,
        boolean isDeletedOnSuccess) {
    public static final Hook NONE = ordinary(Installer.unnamed(Installer.Tool.HELM));

    public static final String HELM = "helm.sh/hook";
    public static final String ARGO_CD = "argocd.argoproj.io/hook";
    public static final String WAVE = "argocd.argoproj.io/sync-wave";
    private static final String WEIGHT = "helm.sh/hook-weight";

    public enum Phase {
        BEFORE,
        RELEASE,
        AFTER,
        /** It is not applied at all. */
        APART
    }

    /** @param kind as a manifest spells it */
    public static Hook of(Installer installer, String kind, Map<String, String> annotations) {
        return switch (installer.tool()) {
            case HELM -> ofHelm(installer, kind, annotations);
            case ARGO_CD -> ofArgoCd(installer, annotations);
            case KUSTOMIZE -> ordinary(installer);
        };
    }

    /** For an object that the input has twice, as a chart may have an account for its hook and again for its Deployment. */
    public Hook and(Hook other) {
        Hook first = isHook ? this : other;
        return new Hook(
                first.installer,
                union(onInstall, other.onInstall),
                union(onUpgrade, other.onUpgrade),
                first.weight,
                isHook && other.isHook,
                first.isAwaited,
                isDeletedOnSuccess && other.isDeletedOnSuccess);
    }

    private static Set<Phase> union(Set<Phase> one, Set<Phase> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
    }

    private static Hook ordinary(Installer installer) {
        return new Hook(
                installer, Set.of(Phase.RELEASE), Set.of(Phase.RELEASE), 0, false, installer.waitsForHealth(), false);
    }

    private static Hook ofHelm(Installer installer, String kind, Map<String, String> annotations) {
        Set<String> events = words(annotations, HELM);
        return events.isEmpty()
                ? ordinary(installer)
                : new Hook(
                        installer,
                        helmPhases(events, "install"),
                        helmPhases(events, "upgrade"),
                        number(annotations.getOrDefault(WEIGHT, "")),
                        true,
                        kind.equals("Job") || kind.equals("Pod"),
                        words(annotations, "helm.sh/hook-delete-policy").contains("hook-succeeded"));
    }

    private static Set<Phase> helmPhases(Set<String> events, String event) {
        return phases(events, Map.of("pre-" + event, Phase.BEFORE, "post-" + event, Phase.AFTER));
    }

    private static Set<Phase> phases(Set<String> events, Map<String, Phase> meanings) {
        return events.stream().map(meanings::get).filter(Objects::nonNull).collect(Collectors.toSet());
    }

    /** Argo CD does not tell an install from an upgrade, and deletes hooks only when the whole sync has ended. */
    private static Hook ofArgoCd(Installer installer, Map<String, String> annotations) {
        Set<String> own = words(annotations, ARGO_CD);
        Set<String> events = words(annotations, HELM);
        boolean isHook = !own.isEmpty() || !(events.isEmpty() || events.contains("crd-install"));
        Set<Phase> phases = !isHook
                ? Set.of(Phase.RELEASE)
                : own.isEmpty()
                        ? union(helmPhases(events, "install"), helmPhases(events, "upgrade"))
                        : phases(own, Map.of("PreSync", Phase.BEFORE, "Sync", Phase.RELEASE, "PostSync", Phase.AFTER));
        int wave = number(annotations.getOrDefault(WAVE, annotations.getOrDefault(WEIGHT, "")));
        return new Hook(installer, phases, phases, wave, isHook, true, false);
    }

    private static Set<String> words(Map<String, String> annotations, String key) {
        return Stream.of(annotations.getOrDefault(key, "").split(","))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toSet());
    }

    private static int number(String text) {
        return text.strip().matches("[+-]?\\d{1,9}") ? Integer.parseInt(text.strip()) : 0;
    }
}
