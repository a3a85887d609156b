package io.schedlint.whatif.change;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.admission.QuotaRules;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.TopLevelWorkload;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes a workload's pods out of a view or replaces them, and keeps the usage of the namespace's quotas in step. */
final class PodReplacement {
    private PodReplacement() {}

    /** Whether the workload has a pod on each of its nodes, as a DaemonSet does. */
    static boolean staysOnItsNodes(Workload workload) {
        return workload.podSets().size() == 1
                && !workload.isBarePod()
                && !TopLevelWorkload.of(workload).isMovable();
    }

    /** The garbage collector deletes a workload's ReplicaSets, Jobs and pods along with it. */
    static ClusterView deleted(ClusterView view, Workload stored) {
        ViewEditor editor = view.edit().remove(stored.key());
        view.ownedBy(stored).forEach(child -> editor.remove(child.key()));
        List<Pod> pods = stored.bySet().stream()
                .flatMap(set -> OwnPods.of(view, set).all().stream())
                .distinct()
                .toList();
        return replace(view, editor, stored.namespace(), pods, List.of());
    }

    /** Removes the pods that an update has no more use for. The engine does not, since a scale-down cannot fail. */
    static ClusterView scaledDown(ClusterView view, Submission update) {
        List<Pod> surplus = update.ownPods(view).all().stream()
                .filter(pod -> !pod.terminating())
                .sorted(Comparator.comparing(Pod::isPlaced, Comparator.reverseOrder())
                        .thenComparing(Pod::name))
                .skip(update.replicas())
                .toList();
        return replace(view, view.edit(), update.workload().namespace(), surplus, List.of());
    }

    /**
     * Puts a DaemonSet's new pod on every node where it fits beside the other DaemonSets' pods. It either preempts what
     * is in its way, or is Pending and takes the room of the first pod that restarts.
     */
    static ClusterView rolledOut(ClusterView view, Workload daemonSet, Deadline deadline) {
        Engine onIdleNodes = new Engine(view.idle(), Submission.ofFile(daemonSet, null), deadline);
        // If it is not known where its pods go or what they take, no proof may rest on them.
        if (onIdleNodes.assess().verdict() == Verdict.UNKNOWN) {
            return view;
        }
        Workload stored = view.workload(daemonSet.key());
        List<Pod> old = stored == null ? List.of() : OwnPods.of(view, stored).all();
        // Where the stored version has no pod although it should, the change is not what keeps other pods out.
        Set<String> unserved = new HashSet<>();
        if (stored != null) {
            view.nodes().targetedBy(stored.template().spec().nodeRules()).stream()
                    .forEach(node -> unserved.add(view.nodes().node(node).name()));
            old.forEach(pod -> unserved.remove(pod.nodeName()));
        }
        List<Pod> created = onIdleNodes.simulate().placement().inFlight().stream()
                .filter(pod -> !unserved.contains(pod.nodeName()))
                .map(pod -> running(pod, daemonSet))
                .toList();
        return replace(view, view.edit().put(daemonSet), daemonSet.namespace(), old, created);
    }

    /** Unlike a pod that is only foreseen, a running DaemonSet pod counts in the upper bound of other workloads. */
    private static Pod running(Pod simulated, Workload daemonSet) {
        return new Pod(
                simulated.namespace(),
                daemonSet.name() + "-" + simulated.nodeName(),
                simulated.labels(),
                simulated.spec(),
                daemonSet.asOwner(),
                simulated.nodeName(),
                true,
                false,
                false,
                null,
                Set.of());
    }

    private static ClusterView replace(
            ClusterView view, ViewEditor editor, String namespace, List<Pod> removed, List<Pod> added) {
        removed.forEach(pod -> editor.remove(pod.key()));
        added.forEach(editor::put);
        for (Quota stored : view.list(Kind.RESOURCE_QUOTA, namespace, Quota.class)) {
            Quota quota = stored;
            for (String name : stored.used().names()) {
                quota = quota.withUsed(
                        name,
                        stored.used().get(name).plus(usage(stored, name, added)).minus(usage(stored, name, removed)));
            }
            editor.put(quota);
        }
        return editor.build();
    }

    private static Quantity usage(Quota quota, String name, List<Pod> pods) {
        return pods.stream().map(pod -> QuotaRules.usage(quota, name, pod)).reduce(Quantity.ZERO, Quantity::plus);
    }
}
