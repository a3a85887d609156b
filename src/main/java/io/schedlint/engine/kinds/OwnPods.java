package io.schedlint.engine.kinds;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.workload.Revision;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * A workload's existing pods, grouped by whether applying a template would keep them.
 *
 * @param leaving terminating pods, whose resources are about to be freed
 */
public record OwnPods(List<Pod> current, List<Pod> outdated, List<Pod> leaving) {
    public static final OwnPods NONE = new OwnPods(List.of(), List.of(), List.of());

    /** The pods of a stored workload as it stands. */
    public static OwnPods of(ClusterView view, Workload stored) {
        return WorkloadKinds.of(stored).ownPods(view, stored, stored.template().revision());
    }

    /** The pods that a workload takes over when it is created. */
    public static OwnPods adoptedBy(ClusterView view, Workload created) {
        return WorkloadKinds.of(created) instanceof AdoptsOrphans kind ? kind.orphans(view, created) : NONE;
    }

    public static OwnPods sorted(List<Pod> pods, Predicate<Pod> isCurrent) {
        OwnPods own = new OwnPods(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        // Sort so that random pod names do not affect the order.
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

    /** An orphan's template is not known, so it counts as current unless its scheduling rules differ. */
    static OwnPods sortedBySpec(List<Pod> pods, PodSpec template) {
        return sorted(pods, pod -> pod.spec().looksMadeFrom(template));
    }

    /** For a controller that replaces its pods itself, and labels each with its revision. */
    static OwnPods sortedByRevisionLabel(ClusterView view, Workload stored, Revision wanted) {
        Revision present = stored.template().revision();
        return sorted(ownedDirectly(view, stored), pod -> wanted.keeps(present) && present.made(pod));
    }

    static List<Pod> ownedDirectly(ClusterView view, Workload owner) {
        return view.pods().ownedBy(owner.namespace(), owner.asOwner());
    }
}
