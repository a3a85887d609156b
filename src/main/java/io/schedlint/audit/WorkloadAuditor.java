package io.schedlint.audit;

import io.schedlint.advice.Advisor;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.Moment;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.StatusProblem;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.Fault;
import io.schedlint.workloads.FaultState;
import io.schedlint.workloads.StoredWorkloadJudge;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.WorkloadName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a workload's fault, if it has one. It asks two questions: would its pods be placed again, and, if some are
 * missing or outdated, can its controller make progress? If the engine finds no fault, the cluster's {@link Symptoms}
 * decide.
 */
public final class WorkloadAuditor {
    /**
     * @param fault null for a workload that runs, whose verdict is then schedulable or unknown
     * @param waived the fault that it would have without its {@code schedlint.io/ignore} annotation
     */
    public record AuditResult(
            Verdict verdict,
            @Nullable Fault fault,
            @Nullable Fault waived) {
        static final AuditResult HEALTHY = new AuditResult(Verdict.SCHEDULABLE, null, null);

        static AuditResult of(Fault fault) {
            return fault.verdict() == Verdict.SCHEDULABLE
                    ? new AuditResult(Verdict.SCHEDULABLE, null, fault)
                    : new AuditResult(fault.verdict(), fault, null);
        }
    }

    /** Pods that agree in all of these share one judgement. */
    private record CacheKey(
            String namespace,
            Map<String, String> labels,
            PodSpec spec,
            List<String> claims,
            Set<String> ignoredCodes,
            boolean atHome) {}

    /** Similar pods come one after another, so clearing the cache loses little. */
    private static final int MOST_REMEMBERED = 5000;

    private static final Duration SLOW = Duration.ofSeconds(1);
    private static final Duration SLOW_TIME_FOR_A_NAMESPACE = Duration.ofMinutes(1);

    private final ClusterView view;
    private final Moment now;
    private final Symptoms symptoms;
    private final Map<String, Duration> slowTimeByNamespace = new HashMap<>();
    private final Map<CacheKey, Judgement> alike = new HashMap<>();

    public WorkloadAuditor(ClusterView view) {
        this(view, view.moment());
    }

    /** @param now the current time, which on a quiet cluster may be long after the view last changed */
    WorkloadAuditor(ClusterView view, Moment now) {
        this.view = view;
        this.now = now;
        symptoms = new Symptoms(view, now);
    }

    /** Like {@link #examine}, with a time limit for each namespace, so that a slow one cannot hold up the others. */
    AuditResult examineWithinTimeLimit(TopLevelWorkload topLevel) {
        String namespace = topLevel.name().namespace();
        if (slowTimeByNamespace.getOrDefault(namespace, Duration.ZERO).compareTo(SLOW_TIME_FOR_A_NAMESPACE) > 0) {
            return new AuditResult(Verdict.UNKNOWN, null, null);
        }
        long start = System.nanoTime();
        AuditResult standing = examine(topLevel);
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        if (taken.compareTo(SLOW) > 0) {
            slowTimeByNamespace.merge(namespace, taken, Duration::plus);
        }
        return standing;
    }

    /** A custom resource is judged before the workloads that its operator created, since a fix belongs in it. */
    public AuditResult examine(TopLevelWorkload topLevel) {
        AuditResult written = examineTogether(topLevel, examineParts(topLevel));
        return RoutineWaits.reconsider(
                written.fault() != null || topLevel.made().isEmpty() ? written : examineParts(topLevel.asCreated()),
                view,
                now);
    }

    /** Pod sets that each fit alone may still not fit together. */
    private AuditResult examineTogether(TopLevelWorkload topLevel, AuditResult apart) {
        Workload whole = topLevel.isUnknownController()
                ? null
                : view.workload(topLevel.parts().get(0).key());
        if (whole == null || whole.podSets().size() < 2 || apart.verdict() == Verdict.NEVER) {
            return apart;
        }
        Submission restart = Submission.restart(whole);
        if (new Solver(view)
                .assess(restart, StoredWorkloadJudge.PATIENCE)
                .shortages()
                .isEmpty()) {
            return apart;
        }
        Judgement judgement = StoredWorkloadJudge.explained(view, restart);
        List<Pod> pods = topLevel.pods(view);
        int running = (int) pods.stream().filter(Pod::isPlaced).count();
        Fault known = apart.fault();
        return AuditResult.of(
                known == null
                        ? new Fault(
                                topLevel.name(),
                                FaultState.CANNOT_COME_BACK,
                                restart,
                                judgement,
                                running,
                                null,
                                "",
                                pods)
                        : new Fault(
                                topLevel.name(),
                                known.state(),
                                restart,
                                judgement,
                                running,
                                known.since(),
                                known.recorded(),
                                pods));
    }

    private AuditResult examineParts(TopLevelWorkload topLevel) {
        Verdict verdict = Verdict.SCHEDULABLE;
        List<Fault> faults = new ArrayList<>(0);
        Fault waived = null;
        long fine = 0;
        for (Workload part : topLevel.parts()) {
            Pod pod = view.find(part.key(), Pod.class);
            AuditResult standing = pod != null ? examine(topLevel.name(), part, pod) : examine(topLevel.name(), part);
            verdict = verdict.isAtLeast(standing.verdict()) ? verdict : standing.verdict();
            waived = waived != null ? waived : standing.waived();
            if (standing.fault() != null) {
                faults.add(standing.fault());
            } else {
                fine += Objects.requireNonNullElse(part.replicas(), 1);
            }
        }
        if (faults.isEmpty()) {
            return new AuditResult(
                    verdict, null, waived == null ? null : waived.with(waived.judgement(), topLevel.pods(view)));
        }
        Fault fault = topLevel.parts().size() == 1 ? faults.get(0) : merged(topLevel, faults, fine);
        return AuditResult.of(fault.with(fault.judgement(), topLevel.pods(view)));
    }

    private AuditResult examine(WorkloadName name, Workload workload) {
        OwnPods own = OwnPods.of(view, workload);
        List<Pod> pods = new ArrayList<>(own.all());
        pods.removeIf(Pod::terminating);
        Pod pending = longestWaiting(pods, false);
        Pod starting = longestWaiting(pods, true);
        int running = (int) pods.stream().filter(Pod::isPlaced).count();
        boolean rolling = isRolling(workload, own);

        Submission restart = Submission.restart(workload);
        Verdict again = StoredWorkloadJudge.verdict(view, restart);
        Submission standing = Submission.update(workload, workload);
        long due = WorkloadKinds.of(workload).desiredPods(view, workload);
        boolean lacksPods = due > pods.size();
        Symptom ofPod = symptoms.of(pending);
        Symptom ofController =
                lacksPods ? symptoms.ofShortage(workload, own, due) : symptoms.ofRollout(workload, own, rolling);
        Verdict onward = pending != null || rolling || lacksPods || ofController != null
                ? StoredWorkloadJudge.verdict(view, standing)
                : Verdict.SCHEDULABLE;
        boolean isHeld = onward.isAtLeast(Verdict.WAITS);

        FaultState state;
        Symptom symptom = ofPod != null ? ofPod : ofController;
        if (rolling && isHeld) {
            state = FaultState.ROLLOUT_STUCK;
        } else if (pending != null && (onward != Verdict.SCHEDULABLE || ofPod != null)) {
            state = FaultState.PENDING;
        } else if (ofController != null || (lacksPods && isHeld)) {
            state = lacksPods ? FaultState.NOT_CREATED : FaultState.ROLLOUT_STUCK;
            pending = null;
        } else if (again.isAtLeast(Verdict.WAITS)) {
            state = FaultState.CANNOT_COME_BACK;
        } else if (symptoms.of(starting) != null) {
            state = FaultState.PENDING;
            symptom = Symptom.NOT_STARTED;
            pending = starting;
        } else {
            return new AuditResult(again, null, null);
        }
        boolean asItStands = state == FaultState.ROLLOUT_STUCK ? onward.isAtLeast(again) : !again.isAtLeast(onward);
        Submission submission = asItStands ? standing : restart;
        Judgement judgement = StoredWorkloadJudge.explained(view, submission);
        if (judgement.verdict() == Verdict.SCHEDULABLE && pending != null && !pending.isPlaced()) {
            // The template is fine, but this pod was created from an earlier one.
            submission = Submission.restart(Workload.of(pending));
            judgement = StoredWorkloadJudge.explained(view, submission);
            judgement = StoredWorkloadJudge.restated(judgement, judgement.workload(), pods.size(), running);
        }
        Pod.Waiting waiting = pending == null ? null : pending.waiting();
        StatusProblem trouble = state == FaultState.CANNOT_COME_BACK ? null : symptoms.trouble(workload);
        Instant since = waiting != null
                ? known(waiting.since())
                : trouble != null && trouble.isCondition() ? known(trouble.since()) : null;
        String recorded = waiting != null ? waiting.message() : trouble != null ? trouble.message() : "";
        return standing(new Fault(name, state, submission, judgement, running, since, recorded), symptom);
    }

    private AuditResult examine(WorkloadName name, Workload workload, Pod pod) {
        int number = view.nodes().number(pod.nodeName());
        Node home = number < 0 ? null : view.nodes().node(number);
        Symptom symptom = symptoms.of(pod);
        // Nothing shows whether a bare pod set nodeName itself, and so skipped the scheduler.
        if ((pod.owner() == null || pod.isMirror()) && home != null && selects(pod, home)) {
            return symptom == null ? AuditResult.HEALTHY : standing(notStarted(name, workload, pod), symptom);
        }
        boolean atHome = home != null
                && selects(pod, home)
                && !home.cordoned()
                && home.taints().stream().allMatch(pod.spec().nodeRules()::tolerates);
        Submission restart = Submission.restart(workload);
        if (alike.size() >= MOST_REMEMBERED) {
            alike.clear();
        }
        Judgement shared = alike.computeIfAbsent(
                new CacheKey(pod.namespace(), pod.labels(), pod.spec(), pod.claimNames(), pod.ignoredCodes(), atHome),
                unused -> StoredWorkloadJudge.explained(view, restart));
        Judgement judgement = StoredWorkloadJudge.restated(shared, pod.key(), shared.wanted(), shared.placed());
        Pod.Waiting waiting = pod.waiting();
        if (waiting != null && !pod.isPlaced() && (judgement.verdict() != Verdict.SCHEDULABLE || symptom != null)) {
            return standing(
                    new Fault(
                            name, FaultState.PENDING, restart, judgement, 0, known(waiting.since()), waiting.message()),
                    symptom);
        }
        if (judgement.verdict().isAtLeast(Verdict.WAITS)) {
            return standing(new Fault(name, FaultState.CANNOT_COME_BACK, restart, judgement, 1, null, ""), null);
        }
        return symptom == null
                ? new AuditResult(judgement.verdict(), null, null)
                : standing(notStarted(name, workload, pod), symptom);
    }

    /** The pod already has a node, so the engine is not needed. */
    private static Fault notStarted(WorkloadName name, Workload workload, Pod pod) {
        Pod.Waiting waiting = Objects.requireNonNull(pod.waiting());
        Judgement placed = new Judgement(
                pod.key(), Verdict.SCHEDULABLE, 1, 1, null, List.of(), List.of(), List.of(), List.of(), false, false);
        return new Fault(
                name,
                FaultState.PENDING,
                Submission.restart(workload),
                placed,
                1,
                known(waiting.since()),
                waiting.message());
    }

    /** A fault that is waived in full does not count. One that the engine cannot explain is reported by its symptom. */
    private static AuditResult standing(Fault fault, @Nullable Symptom symptom) {
        Judgement judgement = fault.judgement();
        if (judgement.verdict() != Verdict.SCHEDULABLE) {
            return AuditResult.of(fault);
        }
        if (symptom == null) {
            return AuditResult.HEALTHY;
        }
        Judgement unexplained = StoredWorkloadJudge.restated(
                Judgement.unknown(judgement.workload(), 0, symptom.finding()),
                judgement.workload(),
                judgement.wanted(),
                Math.min(fault.running(), judgement.wanted()));
        Fault reported = fault.with(unexplained, fault.pods());
        return Advisor.isWaived(fault.submission().workload(), Code.VIEW_INCOMPLETE)
                ? new AuditResult(Verdict.SCHEDULABLE, null, reported)
                : AuditResult.of(reported);
    }

    /** Merges the faults of a workload's parts into the most urgent one, with the pod counts of all parts. */
    private Fault merged(TopLevelWorkload topLevel, List<Fault> faults, long fine) {
        Fault worst = Collections.min(faults, Fault.WORST_FIRST);
        long wanted = fine
                + faults.stream().mapToLong(fault -> fault.judgement().wanted()).sum();
        long placed = fine
                + faults.stream().mapToLong(fault -> fault.judgement().placed()).sum();
        return new Fault(
                topLevel.name(),
                Collections.min(faults, Comparator.comparing(Fault::state)).state(),
                worst.submission(),
                StoredWorkloadJudge.restated(
                        worst.judgement(), worst.judgement().workload(), wanted, placed),
                (int) topLevel.pods(view).stream().filter(Pod::isPlaced).count(),
                faults.stream()
                        .map(Fault::since)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                worst.recorded());
    }

    private static boolean isRolling(Workload workload, OwnPods own) {
        return workload.strategy().rolls()
                && !workload.suspended()
                && own.outdated().stream()
                        .anyMatch(
                                pod -> pod.isPlaced() && !RollsOut.of(workload).isHeldBack(workload, pod));
    }

    private static @Nullable Pod longestWaiting(List<Pod> pods, boolean hasNode) {
        return pods.stream()
                .filter(pod -> pod.waiting() != null && pod.isPlaced() == hasNode)
                .min(Comparator.comparing((Pod pod) ->
                                Objects.requireNonNull(pod.waiting()).since())
                        .thenComparing(Pod::name))
                .orElse(null);
    }

    private static boolean selects(Pod pod, Node node) {
        NodeRules rules = pod.spec().nodeRules();
        return node.labels().entrySet().containsAll(rules.nodeSelector().entrySet())
                && (rules.affinity().isEmpty()
                        || rules.affinity().stream().anyMatch(term -> term.matches(node.name(), node.labels())));
    }

    private static @Nullable Instant known(Instant time) {
        return time.equals(Instant.EPOCH) ? null : time;
    }
}
