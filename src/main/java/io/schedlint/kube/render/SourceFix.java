package io.schedlint.kube.render;

import java.util.List;

/**
 * A fix in the source's own terms. The flags and the rewrites are two ways to make it: each was rendered and judged by
 * itself, and either may be empty.
 *
 * @param helmSet arguments for {@code --set}
 * @param helmSetJson arguments for {@code --set-json}, where {@code --set} cannot say it
 * @param whyUnwritten the reason if there are no rewrites
 * @param alsoChanges the other workloads that share the value or the patch
 */
public record SourceFix(
        List<String> helmSet,
        List<String> helmSetJson,
        List<Rewrite> rewrites,
        String whyUnwritten,
        List<String> alsoChanges) {
    public SourceFix reaching(List<String> others) {
        return new SourceFix(helmSet, helmSetJson, rewrites, whyUnwritten, others);
    }
}
