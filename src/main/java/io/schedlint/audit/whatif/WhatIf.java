package io.schedlint.audit.whatif;

import io.schedlint.audit.Fault;
import io.schedlint.audit.Judge;
import io.schedlint.audit.State;
import io.schedlint.audit.Subject;
import io.schedlint.audit.Subjects;
import io.schedlint.audit.WorkloadName;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.engine.Assessment;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Engine;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.placement.Deadline;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.result.Finding;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Severity;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Plays a change to the nodes on a copy of the view. Evicted pods leave their nodes, and their controllers take turns, each on
 * the cluster as the one before left it, so that they compete for the room.
 */
public final class WhatIf {
    /** As the scheduler's queue by priority; then partners before those who need them, and large before small. */
    static final Comparator<PodSpec> TURNS = Comparator.comparing(
                    (PodSpec spec) -> spec.priority().rank(), Comparator.reverseOrder())
            .thenComparing(spec -> !spec.podRules().affinity().isEmpty())
            .thenComparing(spec -> spec.sizing().request().get(Resources.CPU), Comparator.reverseOrder());

    private record Turn(PodSpec spec, Workload controller) {}

    private record SetKey(ObjectKey workload, String set) {
        static SetKey of(Workload part) {
            return new SetKey(part.key(), part.source().name());
        }
    }

    private final ClusterView before;
    private final List<NodeChange> changes;
    private final Deadline deadline;
    private final Subjects subjects;
    private final DrainedNodes drainedNodes;
    private final Queue<Turn> turns = new PriorityQueue<>(Comparator.comparing(Turn::spec, TURNS)
            .thenComparing(turn -> WorkloadName.of(turn.controller().key())));
    private final Set<SetKey> queued = new HashSet<>();
    private final Map<WorkloadName, Fault> worse = new HashMap<>();
    private final Map<WorkloadName, Integer> stranded = new HashMap<>();
    private final List<Pod> drained = new ArrayList<>();
    private final List<WorkloadName> barePods = new ArrayList<>();
    private final Map<SetKey, Workload> staying = new LinkedHashMap<>();
    private int evicted;

    private WhatIf(ClusterView before, List<NodeChange> changes, Deadline deadline) {
        this.before = before;
        this.changes = changes;
        this.deadline = deadline;
        subjects = new Subjects(before);
        drainedNodes = new DrainedNodes(before, changes, deadline);
    }

    /** The findings may name the pods of any namespace. */
    public static Consequences play(ClusterView view, List<NodeChange> changes, Deadline deadline) {
        return new WhatIf(view, changes, deadline).play();
    }

    private Consequences play() {
        boolean complete = true;
        try {
            ClusterView changed = change();
            ClusterView view = changed;
            while (!turns.isEmpty()) {
                view = takeTurn(view, turns.remove().controller());
            }
            findWhatCannotComeBack(changed);
        } catch (Deadline.OutOfTime late) {
            complete = false;
        }
        return new Consequences(
                changes,
                evicted,
                worse.values().stream().sorted(Fault.WORST_FIRST).toList(),
                BlockingBudget.find(before, drained, stranded),
                barePods.stream().sorted().toList(),
                complete);
    }

    private ClusterView change() {
        Editor editor = before.edit();
        for (NodeChange change : changes) {
            editor.put(change.node());
            for (Pod pod : before.pods().onNode(change.node().name())) {
                boolean moves = pod.isPlaced() && !pod.terminating() && !pod.belongsToItsNode();
                if (!change.evicts(pod)) {
                    if (moves && pod.owner() != null) {
                        Workload controller = subjects.controllerOf(pod);
                        staying.put(SetKey.of(controller), controller);
                    }
                } else if (moves) {
                    evicted++;
                    displace(pod, editor);
                    if (change.drained()) {
                        drained.add(pod);
                    }
                } else if (pod.isPlaced()) {
                    editor.remove(pod.key());
                } else {
                    editor.put(unplaced(pod, pod.terminating()));
                }
            }
        }
        return editor.build();
    }

    private void displace(Pod pod, Editor editor) {
        if (pod.owner() == null) {
            barePods.add(WorkloadName.of(pod.key()));
            editor.remove(pod.key());
            return;
        }
        // Off its node it holds no room, and as it is leaving, its quota goes to its replacement.
        editor.put(unplaced(pod, true));
        Workload controller = replacerOf(pod);
        if (!controller.deleting() && queued.add(SetKey.of(controller))) {
            turns.add(new Turn(pod.spec(), controller));
        }
    }

    /** In the middle of a rollout, each ReplicaSet makes up for its own pods. */
    private Workload replacerOf(Pod pod) {
        Workload controller = subjects.controllerOf(pod);
        if (WorkloadKinds.of(controller).child() == null
                || queued.contains(SetKey.of(controller))
                || OwnPods.of(before, controller).outdated().isEmpty()) {
            return controller;
        }
        return before.ownedBy(controller).stream()
                .filter(set -> set.asOwner().equals(pod.owner()))
                .findFirst()
                .orElse(controller);
    }

    private ClusterView takeTurn(ClusterView view, Workload controller) {
        Submission submission = Submission.update(controller, controller);
        Attempt attempt = new Engine(view, submission, deadline).play();
        if (!attempt.progress().isComplete()) {
            noteStranded(view, submission, attempt);
        }
        ClusterView next = attempt.simulation().result();
        if (attempt.simulation().victims().isEmpty()) {
            return next;
        }
        Editor editor = next.edit();
        attempt.simulation().victims().stream()
                .filter(victim -> !victim.belongsToItsNode())
                .forEach(victim -> displace(victim, editor));
        return editor.build();
    }

    private void noteStranded(ClusterView view, Submission submission, Attempt attempt) {
        Workload controller = submission.workload();
        int had = running(before, controller);
        int keeps = attempt.progress().placed() + attempt.progress().oldPodsLeft();
        int lost = Math.min(had, attempt.progress().wanted()) - keeps;
        if (lost > 0) {
            stranded.merge(subjects.rowOf(controller), lost, Integer::sum);
            note(view, submission, attempt.progress().pending() == null ? State.NOT_CREATED : State.PENDING, keeps);
        }
    }

    /** A new taint or a lost label evicts nothing, and shows only at the next restart. So does a drain, for a CronJob. */
    private void findWhatCannotComeBack(ClusterView changed) {
        boolean onlyDrains = changes.stream().allMatch(NodeChange::drained);
        // Those on the changed nodes go first, in case time runs out.
        staying.values().forEach(controller -> compareRestarts(changed, controller));
        for (Subject subject : subjects.controllers()) {
            for (Workload part : subject.parts()) {
                if (!subject.isDaemon()
                        && !staying.containsKey(SetKey.of(part))
                        && (!onlyDrains || running(before, part) == 0)) {
                    compareRestarts(changed, part);
                }
            }
        }
    }

    private void compareRestarts(ClusterView changed, Workload controller) {
        if (stranded.containsKey(subjects.rowOf(controller))) {
            return;
        }
        Submission restart = Submission.restart(controller);
        Assessment after = new Engine(changed, restart, deadline).assess();
        if (!after.verdict().isAtLeast(Verdict.WAITS)) {
            return;
        }
        Assessment now = new Engine(before, restart, deadline).assess();
        if (!now.verdict().isAtLeast(after.verdict()) || after.placed() < now.placed()) {
            boolean isPending = Subject.of(controller).pods(before).stream().anyMatch(pod -> !pod.isPlaced());
            note(changed, restart, isPending ? State.PENDING : State.CANNOT_COME_BACK, running(before, controller));
        }
    }

    private void note(ClusterView view, Submission submission, State state, int running) {
        deadline.check();
        WorkloadName name = subjects.rowOf(submission.workload());
        Judgement judgement = drainedNodes.restate(newFindingsFirst(view, submission), submission.workload());
        Fault fault = new Fault(name, state, submission, judgement, running, null, "");
        if (fault.verdict() != Verdict.SCHEDULABLE) {
            worse.merge(name, fault, WhatIf::together);
        }
    }

    /** A fault that the workload has today is not what the change is about. */
    private Judgement newFindingsFirst(ClusterView view, Submission submission) {
        Judgement after = Judge.explained(view, submission);
        List<String> old = Judge.explained(before, submission).findings().stream()
                .map(Finding::message)
                .toList();
        List<Finding> findings = new ArrayList<>(after.findings());
        findings.sort(Comparator.comparing(
                finding -> finding.severity() == Severity.NOTE || old.contains(finding.message())));
        return after.with(after.verdict(), findings);
    }

    /** Two parts of one row, such as two Jobs of a CronJob. */
    private static Fault together(Fault one, Fault other) {
        Fault worst = Fault.WORST_FIRST.compare(one, other) <= 0 ? one : other;
        if (one.isJudgedItself() || other.isJudgedItself()) {
            return one.state().compareTo(other.state()) <= 0 ? one : other;
        }
        Judgement sum = Judge.restated(
                worst.judgement(),
                worst.judgement().workload(),
                (long) one.judgement().wanted() + other.judgement().wanted(),
                (long) one.judgement().placed() + other.judgement().placed());
        return new Fault(
                worst.name(), worst.state(), worst.submission(), sum, one.running() + other.running(), null, "");
    }

    private static int running(ClusterView view, Workload controller) {
        return (int)
                Subject.of(controller).pods(view).stream().filter(Pod::isPlaced).count();
    }

    private static Pod unplaced(Pod pod, boolean leaving) {
        return new Pod(
                pod.namespace(),
                pod.name(),
                pod.labels(),
                pod.spec(),
                pod.owner(),
                "",
                false,
                leaving,
                pod.foreseen(),
                new Pod.Waiting(Instant.EPOCH, "", ""),
                pod.ignoredCodes());
    }
}
