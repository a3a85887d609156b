package io.schedlint.audit;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Judgement;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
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
 * Tells which state a workload is in, if any. It asks two questions: would its pods be placed again, and, where some are
 * missing or outdated, does its controller get any further from here?
 */
public final class Examiner {
    /** @param fault null for a workload that runs, whose verdict is then schedulable or unknown */
    public record Standing(Verdict verdict, @Nullable Fault fault) {
        static final Standing HEALTHY = new Standing(Verdict.SCHEDULABLE, null);
    }

    /** Pods that have this in common get one judgement. */
    private record Likeness(
            String namespace,
            Map<String, String> labels,
            PodSpec spec,
            List<String> claims,
            Set<String> ignoredCodes,
            boolean atHome) {}

    private static final String FAILED_CREATE = "FailedCreate";

    /** Alike pods come one after the other, so little is lost by forgetting. */
    private static final int MOST_REMEMBERED = 5000;

    private final ClusterView view;
    private final Map<Likeness, Judgement> alike = new HashMap<>();

    public Examiner(ClusterView view) {
        this.view = view;
    }

    public Standing examine(Subject subject) {
        Verdict verdict = Verdict.SCHEDULABLE;
        List<Fault> faults = new ArrayList<>(0);
        long fine = 0;
        for (Workload part : subject.parts()) {
            Pod pod = view.find(part.key(), Pod.class);
            Standing standing = pod != null ? examine(subject.name(), part, pod) : examine(subject.name(), part);
            verdict = verdict.isAtLeast(standing.verdict()) ? verdict : standing.verdict();
            if (standing.fault() != null) {
                faults.add(standing.fault());
            } else {
                fine += Objects.requireNonNullElse(part.replicas(), 1);
            }
        }
        if (faults.isEmpty()) {
            return new Standing(verdict, null);
        }
        Fault fault = subject.parts().size() == 1 ? faults.get(0) : merged(subject, faults, fine);
        return new Standing(fault.verdict(), fault);
    }

    private Standing examine(WorkloadName name, Workload workload) {
        OwnPods own = OwnPods.of(view, workload);
        List<Pod> pods = new ArrayList<>(own.all());
        pods.removeIf(Pod::terminating);
        Pod pending = longestPending(pods);
        int running = (int) pods.stream().filter(Pod::isPlaced).count();
        boolean rolling = isRolling(workload, own);
        Workload.Trouble trouble = workload.trouble();

        Submission restart = Submission.restart(workload);
        Verdict again = Judge.verdict(view, restart);
        Submission standing = Submission.update(workload, workload);
        boolean lacksPods = WorkloadKinds.of(workload).podsDue(view, workload) > pods.size();
        Verdict onward = pending != null || rolling || lacksPods ? Judge.verdict(view, standing) : Verdict.SCHEDULABLE;
        boolean isRefused = lacksPods && trouble != null && trouble.reason().equals(FAILED_CREATE);
        boolean isHeld = onward.isAtLeast(Verdict.WAITS);

        State state;
        if (rolling && isHeld) {
            state = State.ROLLOUT_STUCK;
        } else if (pending != null && (onward != Verdict.SCHEDULABLE || wasTurnedDown(pending))) {
            state = State.PENDING;
        } else if (isRefused || (lacksPods && isHeld)) {
            state = State.NOT_CREATED;
        } else if (again.isAtLeast(Verdict.WAITS)) {
            state = State.CANNOT_COME_BACK;
        } else {
            return new Standing(again, null);
        }
        boolean asItStands = state == State.ROLLOUT_STUCK ? onward.isAtLeast(again) : !again.isAtLeast(onward);
        Submission submission = asItStands ? standing : restart;
        Judgement judgement = Judge.explained(view, submission);
        if (judgement.verdict() == Verdict.SCHEDULABLE && pending != null) {
            // The template is sound, but this pod was made from an earlier one.
            submission = Submission.restart(Workload.of(pending));
            judgement = Judge.explained(view, submission);
            judgement = Judge.restated(judgement, judgement.workload(), pods.size(), running);
        }
        Pod.Waiting waiting = pending == null ? null : pending.waiting();
        if (waiting != null) {
            return standing(
                    new Fault(name, state, submission, judgement, running, known(waiting.since()), waiting.message()));
        }
        return standing(
                trouble == null || state == State.CANNOT_COME_BACK
                        ? new Fault(name, state, submission, judgement, running, null, "")
                        : new Fault(
                                name,
                                state,
                                submission,
                                judgement,
                                running,
                                known(trouble.since()),
                                trouble.message()));
    }

    private Standing examine(WorkloadName name, Workload workload, Pod pod) {
        int number = view.nodes().number(pod.nodeName());
        Node home = number < 0 ? null : view.nodes().node(number);
        // Nothing tells whether a bare pod named its node, and so skipped the scheduler: it gets the benefit of the
        // doubt.

        if ((pod.owner() == null || pod.isMirror()) && home != null && selects(pod, home)) {
            return Standing.HEALTHY;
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
                new Likeness(pod.namespace(), pod.labels(), pod.spec(), pod.claimNames(), pod.ignoredCodes(), atHome),
                unused -> Judge.explained(view, restart));
        Judgement judgement = Judge.restated(shared, pod.key(), shared.wanted(), shared.placed());
        Pod.Waiting waiting = pod.waiting();
        if (waiting != null && (judgement.verdict() != Verdict.SCHEDULABLE || wasTurnedDown(pod))) {
            return standing(
                    new Fault(name, State.PENDING, restart, judgement, 0, known(waiting.since()), waiting.message()));
        }
        return judgement.verdict().isAtLeast(Verdict.WAITS)
                ? standing(new Fault(name, State.CANNOT_COME_BACK, restart, judgement, 1, null, ""))
                : new Standing(judgement.verdict(), null);
    }

    /** A fault that is waived in full is none. One that the engine cannot account for is still a fault. */
    private static Standing standing(Fault fault) {
        Judgement judgement = fault.judgement();
        if (judgement.verdict() != Verdict.SCHEDULABLE) {
            return fault.verdict() == Verdict.SCHEDULABLE ? Standing.HEALTHY : new Standing(fault.verdict(), fault);
        }
        if (fault.submission().workload().ignoredCodes().contains("all")) {
            return Standing.HEALTHY;
        }
        Judgement unexplained = Judgement.unknown(
                judgement.workload(),
                judgement.wanted(),
                Code.VIEW_INCOMPLETE,
                fault.state() == State.PENDING
                        ? "the scheduler turned a pod down that would fit now, by all that schedlint can see"
                        : "the API server refuses the pods for a reason other than scheduling",
                fault.state() == State.PENDING
                        ? "the scheduler tries again within five minutes; if it stays Pending, go by the recorded message"
                        : "go by the recorded message");
        return new Standing(
                Verdict.UNKNOWN,
                new Fault(
                        fault.name(),
                        fault.state(),
                        fault.submission(),
                        unexplained,
                        fault.running(),
                        fault.since(),
                        fault.recorded()));
    }

    /** An unknown controller's row: the most pressing of its parts, with the counts of all. */
    private Fault merged(Subject subject, List<Fault> faults, long fine) {
        Fault worst = Collections.min(faults, Fault.WORST_FIRST);
        long wanted = fine
                + faults.stream().mapToLong(fault -> fault.judgement().wanted()).sum();
        long placed = fine
                + faults.stream().mapToLong(fault -> fault.judgement().placed()).sum();
        return new Fault(
                subject.name(),
                Collections.min(faults, Comparator.comparing(Fault::state)).state(),
                worst.submission(),
                Judge.restated(worst.judgement(), worst.judgement().workload(), wanted, placed),
                (int) subject.pods(view).stream().filter(Pod::isPlaced).count(),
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
                        .anyMatch(pod ->
                                pod.isPlaced() && !WorkloadKinds.of(workload).isHeldBack(workload, pod));
    }

    private static @Nullable Pod longestPending(List<Pod> pods) {
        return pods.stream()
                .filter(pod -> pod.waiting() != null)
                .min(Comparator.comparing((Pod pod) ->
                                Objects.requireNonNull(pod.waiting()).since())
                        .thenComparing(Pod::name))
                .orElse(null);
    }

    /** One that the scheduler has not tried yet, or is making room for, is on its way. */
    private static boolean wasTurnedDown(Pod pod) {
        Pod.Waiting waiting = pod.waiting();
        return waiting != null
                && !waiting.message().isEmpty()
                && waiting.nominatedNode().isEmpty();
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
