package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The pods that a workload has now, by whether applying a template would keep them.
 *
 * @param leaving terminating: their room comes free by itself
 */
public record OwnPods(List<Pod> current, List<Pod> outdated, List<Pod> leaving) {
    public static final OwnPods NONE = new OwnPods(List.of(), List.of(), List.of());

    /** The pods of a stored workload as it stands. */
    public static OwnPods of(ClusterView view, Workload stored) {
        return WorkloadKinds.of(stored).ownPods(view, stored, stored.template().revision());
    }

    public static OwnPods sorted(List<Pod> pods, Predicate<Pod> isCurrent) {
        OwnPods own = new OwnPods(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        // In an order that no random name decides.
        for (Pod pod : pods.stream()
                .sorted(Comparator.comparing(Pod::nodeName).thenComparing(Pod::ready))
                .toList()) {
            (pod.terminating() ? own.leaving : isCurrent.test(pod) ? own.current : own.outdated).add(pod);
        }
        return own;
    }

    public List<Pod> all() {
        List<Pod> all = new ArrayList<>(current);
        all.addAll(outdated);
        all.addAll(leaving);
        return all;
    }
}
