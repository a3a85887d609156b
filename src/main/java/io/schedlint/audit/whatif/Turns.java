package io.schedlint.audit.whatif;

import io.schedlint.audit.Subjects;
import io.schedlint.audit.WorkloadName;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;

/** Controllers that lack pods take turns, each on the cluster as the one before left it, so that they compete for the room. */
final class Turns {
    private record Turn(PodSpec spec, Workload controller) {}

    private final ClusterView start;
    private final Subjects subjects;
    private final Deadline deadline;
    private final Queue<Turn> turns = new PriorityQueue<>(Comparator.comparing(Turn::spec, WhatIf.TURNS)
            .thenComparing(turn -> WorkloadName.of(turn.controller().key())));
    private final Set<SetKey> queued = new HashSet<>();
    private final List<WorkloadName> barePods = new ArrayList<>();

    Turns(ClusterView start, Deadline deadline) {
        this.start = start;
        this.deadline = deadline;
        subjects = new Subjects(start);
    }

    void add(Workload controller, PodSpec spec) {
        if (!controller.deleting() && queued.add(SetKey.of(controller))) {
            turns.add(new Turn(spec, controller));
        }
    }

    /** Takes the pod off its node, and gives its controller a turn. */
    void displace(Pod pod, Editor editor) {
        if (pod.owner() == null) {
            barePods.add(WorkloadName.of(pod.key()));
            editor.remove(pod.key());
            return;
        }
        // Off its node it holds no room, and as it is leaving, its quota goes to its replacement.
        editor.put(Aftermath.unplaced(pod, true));
        add(replacerOf(pod), pod.spec());
    }

    /** @param observer hears how each turn ended */
    ClusterView play(ClusterView first, BiConsumer<Submission, Attempt> observer) {
        ClusterView view = first;
        while (!turns.isEmpty()) {
            Workload controller = turns.remove().controller();
            Submission submission = Submission.update(controller, controller);
            Attempt attempt = new Engine(view, submission, deadline).play();
            observer.accept(submission, attempt);
            view = Aftermath.of(attempt);
            if (!attempt.simulation().victims().isEmpty()) {
                Editor editor = view.edit();
                attempt.simulation().victims().stream()
                        .filter(victim -> !victim.belongsToItsNode())
                        .forEach(victim -> displace(victim, editor));
                view = editor.build();
            }
        }
        return view;
    }

    /** The displaced pods that nothing makes again. */
    List<WorkloadName> barePods() {
        return barePods;
    }

    /** In the middle of a rollout, each ReplicaSet makes up for its own pods. */
    private Workload replacerOf(Pod pod) {
        Workload controller = subjects.controllerOf(pod);
        if (WorkloadKinds.of(controller).child() == null
                || queued.contains(SetKey.of(controller))
                || OwnPods.of(start, controller).outdated().isEmpty()) {
            return controller;
        }
        return start.ownedBy(controller).stream()
                .filter(set -> set.asOwner().equals(pod.owner()))
                .findFirst()
                .orElse(controller);
    }
}
