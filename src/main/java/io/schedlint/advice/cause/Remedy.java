package io.schedlint.advice.cause;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change that may remove one cause. It is reported only after the engine has confirmed the result.
 *
 * @param effect what follows from it, or what it costs; may be empty
 * @param change the change to the cluster; null for a change to the manifest
 */
public record Remedy(
        Fix.Rank rank,
        String action,
        String effect,
        List<PatchOperation> patch,
        @Nullable UnaryOperator<ClusterView> change) {
    public String description() {
        return effect.isEmpty() ? action : action + ", so " + effect;
    }
}
