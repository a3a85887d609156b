package io.schedlint.render;

import io.schedlint.model.ObjectKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fix as a change to a chart's values or a kustomization. The flags and the rewrites are two ways to make it: each
 * was rendered and judged by itself, and either may be empty.
 *
 * @param helmSet arguments for {@code --set}
 * @param helmSetJson arguments for {@code --set-json}, if {@code --set} cannot express the change
 * @param whyNoRewrites the reason if there are no rewrites, or if {@code --fix} must leave them to the user
 * @param overlayPatch for a kustomization, what to add to it if there are no rewrites
 * @param alsoChanges the other workloads that share the value or the patch
 */
public record SourceFix(
        List<String> helmSet,
        List<String> helmSetJson,
        List<Rewrite> rewrites,
        String whyNoRewrites,
        @Nullable OverlayPatch overlayPatch,
        List<ObjectKey> alsoChanges)
        implements Translation {
    public static SourceFix of(List<Rewrite> rewrites) {
        return new SourceFix(List.of(), List.of(), rewrites, "", null, List.of());
    }

    public static SourceFix of(OverlayPatch patch, String whyNoRewrites) {
        return new SourceFix(List.of(), List.of(), List.of(), whyNoRewrites, patch, List.of());
    }

    public SourceFix reaching(List<ObjectKey> others) {
        return new SourceFix(helmSet, helmSetJson, rewrites, whyNoRewrites, overlayPatch, others);
    }
}
