package io.schedlint.advice.cause;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.model.result.Fix;
import io.schedlint.model.workload.PatchOperation;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change that may cure one cause. It is offered as a fix only after the engine has passed the result.
 *
 * @param change to the cluster; null for a change to the manifest
 */
public record Remedy(
        Fix.Rank rank,
        String description,
        List<PatchOperation> patch,
        @Nullable UnaryOperator<ClusterView> change) {
    public static Remedy repair(String description, List<PatchOperation> patch) {
        return new Remedy(Fix.Rank.REPAIR, description, patch, null);
    }

    public static Remedy supply(String description, List<PatchOperation> patch) {
        return new Remedy(Fix.Rank.SUPPLY, description, patch, null);
    }

    /** Its description says what it costs. */
    public static Remedy concede(String description, List<PatchOperation> patch) {
        return new Remedy(Fix.Rank.CONCESSION, description, patch, null);
    }

    public static Remedy inCluster(String description, BiConsumer<ClusterView, Editor> edits) {
        return new Remedy(Fix.Rank.CLUSTER, description, List.of(), view -> {
            Editor editor = view.edit();
            edits.accept(view, editor);
            return editor.build();
        });
    }
}
