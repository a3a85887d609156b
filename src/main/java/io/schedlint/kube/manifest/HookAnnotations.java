package io.schedlint.kube.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the annotations that decide when each object of a bundle is applied. */
final class HookAnnotations {
    private record Marked(
            ObjectKey key,
            boolean isWorkload,
            Map<String, String> annotations,
            @Nullable Installer installer) {}

    private final List<Marked> objects = new ArrayList<>();
    private final Set<ObjectKey> keptByHelm = new HashSet<>();
    private boolean isForArgoCd;

    /**
     * @param installer null if the input does not say what applies the object
     * @param isFromHelm charts often have annotations for both tools, so theirs are no sign of Argo CD
     */
    void add(ClusterObject object, JsonNode document, @Nullable Installer installer, boolean isFromHelm) {
        Map<String, String> annotations = new HashMap<>();
        document.at("/metadata/annotations").properties().stream()
                .filter(field ->
                        field.getKey().startsWith("helm.sh/") || field.getKey().startsWith("argocd.argoproj.io/"))
                .forEach(field ->
                        annotations.put(field.getKey(), field.getValue().asText("")));
        objects.add(new Marked(object.key(), object instanceof Workload, annotations, installer));
        isForArgoCd |= !isFromHelm && (annotations.containsKey(Hook.ARGO_CD) || annotations.containsKey(Hook.WAVE));
        if (annotations.containsKey(Hook.HELM) || "keep".equals(annotations.get("helm.sh/resource-policy"))) {
            keptByHelm.add(object.key());
        }
    }

    Map<ObjectKey, Hook> hooks() {
        Installer unnamed = Installer.unnamed(isForArgoCd ? Installer.Tool.ARGO_CD : Installer.Tool.HELM);
        Map<ObjectKey, Hook> hooks = new HashMap<>();
        for (Marked object : objects) {
            Hook hook = Hook.of(
                    Objects.requireNonNullElse(object.installer(), unnamed),
                    object.key().kind().title(),
                    object.annotations());
            hooks.merge(object.key(), hook, (earlier, later) -> object.isWorkload() ? later : earlier.and(later));
        }
        return hooks;
    }

    Set<ObjectKey> keptByHelm() {
        return keptByHelm;
    }
}
