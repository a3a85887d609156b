package io.schedlint.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.workload.PodSetKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;

/** The controllers that lack pods, in the order in which the scheduler would serve them. */
final class ControllerQueue {
    private record Entry(PodSpec spec, Workload controller) {}

    private final ClusterView start;
    private final Deadline deadline;
    private final Queue<Entry> queue = new PriorityQueue<>(Comparator.comparing(Entry::spec, PodSpec.SCHEDULING_ORDER)
            .thenComparing(entry -> WorkloadName.of(entry.controller().key())));
    private final Set<PodSetKey> queued = new HashSet<>();
    private final List<WorkloadName> barePods = new ArrayList<>();

    ControllerQueue(ClusterView start, Deadline deadline) {
        this.start = start;
        this.deadline = deadline;
    }

    void add(Workload controller, PodSpec spec) {
        if (!controller.deleting() && queued.add(PodSetKey.of(controller))) {
            queue.add(new Entry(spec, controller));
        }
    }

    /** Takes the pod off its node, and queues its controller. */
    void evict(Pod pod, ViewEditor editor) {
        if (pod.owner() == null) {
            barePods.add(WorkloadName.of(pod.key()));
            editor.remove(pod.key());
            return;
        }
        // Marking the pod as terminating frees its quota for its replacement.
        editor.put(pod.unbound(true));
        add(replacerOf(pod), pod.spec());
    }

    /**
     * Places the pods of each queued controller, and then those of the controllers whose pods were preempted.
     *
     * @param observer is called with the result for each controller
     */
    ClusterView run(ClusterView first, BiConsumer<Submission, Attempt> observer) {
        Solver solver = new Solver(first);
        while (!queue.isEmpty()) {
            Workload controller = queue.remove().controller();
            Submission submission = Submission.update(controller, controller);
            Attempt attempt = solver.place(submission, deadline);
            observer.accept(submission, attempt);
            if (!attempt.placement().victims().isEmpty()) {
                ViewEditor editor = solver.view().edit();
                attempt.placement().victims().stream()
                        .filter(victim -> !victim.belongsToItsNode())
                        .forEach(victim -> evict(victim, editor));
                solver = new Solver(editor.build());
            }
        }
        return solver.view();
    }

    /** The evicted pods that have no controller to recreate them. */
    List<WorkloadName> barePods() {
        return barePods;
    }

    /** In the middle of a rollout, each ReplicaSet replaces its own pods. */
    private Workload replacerOf(Pod pod) {
        Workload controller = Owners.controllerOf(start, pod);
        boolean isRollingOut = WorkloadKinds.of(controller).child() != null
                && !queued.contains(PodSetKey.of(controller))
                && !OwnPods.of(start, controller).outdated().isEmpty();
        return isRollingOut
                ? Objects.requireNonNullElse(start.controller(pod.namespace(), pod.owner()), controller)
                : controller;
    }
}
