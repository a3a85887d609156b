package io.schedlint.engine.simulation;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a simulation has moved the pods of its view. It holds nothing for a pod that is still where it was. */
public final class PodAssignments {
    static final int NOWHERE = -1;

    /**
     * @param original the pod as the view has it
     * @param pod the pod that replaces it
     */
    public record Assignment(Pod original, Pod pod, int node) {}

    private final ClusterView view;
    private final IdentityHashMap<Pod, Assignment> moved = new IdentityHashMap<>(4);
    private final Map<Integer, List<Assignment>> movedByNode = new HashMap<>();

    PodAssignments(ClusterView view) {
        this.view = view;
    }

    boolean isEmpty() {
        return moved.isEmpty();
    }

    /** Null for a pod that has not been moved. */
    @Nullable
    Assignment of(Pod original) {
        return moved.get(original);
    }

    List<Assignment> on(int node) {
        List<Assignment> assignments = new ArrayList<>();
        for (Pod pod : view.occupancy().load(node).pods()) {
            if (!moved.containsKey(pod)) {
                assignments.add(new Assignment(pod, pod, node));
            }
        }
        assignments.addAll(movedByNode.getOrDefault(node, List.of()));
        return assignments;
    }

    /** @param next null puts the pod back where the view has it */
    @SuppressWarnings("ReferenceEquality") // Compares by identity, since this is the instance that the view holds.
    void set(Pod original, @Nullable Assignment next) {
        Assignment previous = next == null ? moved.remove(original) : moved.put(original, next);
        if (previous != null && previous.node() != NOWHERE) {
            Objects.requireNonNull(movedByNode.get(previous.node())).removeIf(other -> other.original() == original);
        }
        if (next != null && next.node() != NOWHERE) {
            movedByNode
                    .computeIfAbsent(next.node(), unused -> new ArrayList<>())
                    .add(next);
        }
    }
}
