package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows owner references upwards, from a pod or a workload to its controller. */
public final class Owners {
    /** Limits the search, since owner references may form a cycle. */
    static final int DEEPEST = 4;

    private Owners() {}

    /** A ReplicaSet's Deployment, or a Job's CronJob. */
    public static @Nullable Workload parent(ClusterView view, Workload workload) {
        Workload parent = view.controller(workload.namespace(), workload.owner());
        return parent != null && workload.kind().equals(WorkloadKinds.of(parent).child()) ? parent : null;
    }

    /** The workload's parent, or the workload itself if it has none. */
    public static Workload topLevel(ClusterView view, Workload workload) {
        return Objects.requireNonNullElse(parent(view, workload), workload);
    }

    /** The top-level workload or Job that would replace a pod, or the pod itself if the view has neither. */
    public static Workload controllerOf(ClusterView view, Pod pod) {
        Workload controller = view.controller(pod.namespace(), pod.owner());
        if (controller == null || controller.operated() != null) {
            return Workload.of(pod);
        }
        return WorkloadKinds.of(controller).finishesPodByPod() ? controller : topLevel(view, controller);
    }

    /** The topmost custom resource among the owners, or null if the view has none. Pass a pod as a workload. */
    public static @Nullable Workload customResource(ClusterView view, Workload made) {
        Workload resource = null;
        Workload at = made;
        for (int depth = 0; depth < DEEPEST && at != null && at.owner() != null; depth++) {
            Workload controller = view.controller(at.namespace(), at.owner());
            at = controller == null && at.operated() == null ? byMarks(view, at) : controller;
            resource = at != null && at.operated() != null ? at : resource;
        }
        return resource;
    }

    /** Finds the owner by its labels, since some operators create pods through kinds that schedlint does not read. */
    private static @Nullable Workload byMarks(ClusterView view, Workload made) {
        Set<Map.Entry<String, String>> labels =
                made.podSets().get(0).template().labels().entrySet();
        return view.operatedKinds().stream()
                .flatMap(kind -> view.list(kind, made.namespace(), Workload.class).stream())
                .filter(resource -> resource.podSets().stream()
                        .map(set -> Objects.requireNonNull(set.source().operated()))
                        .anyMatch(set -> set.areLabelsUnique()
                                && labels.containsAll(set.marks().entrySet())))
                .findFirst()
                .orElse(null);
    }
}
