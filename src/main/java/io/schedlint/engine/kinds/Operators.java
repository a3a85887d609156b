package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.workload.Workload;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the custom resource behind what an operator has made. */
public final class Operators {
    /** Owners may form a ring. */
    static final int DEEPEST = 4;

    private Operators() {}

    /** The topmost; null if the view holds none. A pod is given as a workload. */
    public static @Nullable Workload resourceBehind(ClusterView view, Workload made) {
        Workload resource = null;
        Workload at = made;
        for (int depth = 0; depth < DEEPEST && at != null && at.owner() != null; depth++) {
            Workload controller = view.controller(at.namespace(), at.owner());
            at = controller == null && at.operated() == null ? byMarks(view, at) : controller;
            resource = at != null && at.operated() != null ? at : resource;
        }
        return resource;
    }

    /** Some operators make their pods through kinds that are not read. */
    private static @Nullable Workload byMarks(ClusterView view, Workload made) {
        Set<Map.Entry<String, String>> labels =
                made.podSets().get(0).template().labels().entrySet();
        return view.operatedKinds().stream()
                .flatMap(kind -> view.list(kind, made.namespace(), Workload.class).stream())
                .filter(resource -> resource.podSets().stream()
                        .map(set -> Objects.requireNonNull(set.source().operated()))
                        .anyMatch(set -> set.areMarksUnique()
                                && labels.containsAll(set.marks().entrySet())))
                .findFirst()
                .orElse(null);
    }
}
