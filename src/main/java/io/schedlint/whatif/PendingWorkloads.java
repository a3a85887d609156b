package io.schedlint.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.Uncertainties;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.PodSetKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.WorkloadName;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The workloads that lack pods now, and would take any capacity that becomes free. */
public final class PendingWorkloads {
    private PendingWorkloads() {}

    /** Returns their pod sets, sorted by name, except those that are gated or left to another scheduler. */
    public static List<Workload> of(ClusterView view, List<TopLevelWorkload> controllers) {
        Map<PodSetKey, Workload> found = new LinkedHashMap<>();
        for (Pod pod : view.allPods()) {
            if (!pod.isPlaced() && !pod.terminating()) {
                Workload controller = Owners.controllerOf(view, pod);
                found.putIfAbsent(PodSetKey.of(controller), controller);
            }
        }
        for (TopLevelWorkload topLevel : controllers) {
            for (Workload part : topLevel.asCreated().parts()) {
                WorkloadKind kind = WorkloadKinds.of(part);
                if (kind.startsAtOnce() && kind.desiredPods(view, part) > Regressions.running(view, part)) {
                    found.putIfAbsent(PodSetKey.of(part), part);
                }
            }
        }
        return found.values().stream()
                .filter(part ->
                        !part.deleting() && isForTheScheduler(assess(view, part).uncertainties()))
                .sorted(Comparator.comparing(part -> WorkloadName.of(part.key())))
                .toList();
    }

    /** Assesses how far the controller would get from the current state if no other workload competed with it. */
    public static Assessment assess(ClusterView view, Workload part) {
        return new Engine(view, Submission.update(part, part), Deadline.none()).assess();
    }

    /** Places each workload's pods, and replaces any that they preempt. It skips DaemonSets, whose nodes are fixed. */
    public static ClusterView simulate(
            ClusterView view, List<Workload> waiting, BiConsumer<Submission, Attempt> observer) {
        ControllerQueue controllers = new ControllerQueue(view, Deadline.none());
        for (Workload part : waiting) {
            if (!WorkloadKinds.of(part).isDaemonSet()) {
                controllers.add(part, admit(view, part, null).pod().spec());
            }
        }
        return controllers.run(view, observer);
    }

    /** Runs admission on the next pod that a stored workload would create. */
    public static AdmittedPod admit(ClusterView view, Workload part, @Nullable Pod sibling) {
        return PodAdmission.admit(view, part, Assumptions.likeliest(view, part.namespace(), false), sibling);
    }

    private static boolean isForTheScheduler(Uncertainties uncertainties) {
        return !uncertainties.gated() && !uncertainties.otherScheduler() && !uncertainties.podsAreUnknown();
    }
}
