package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.queue.QueueAdmission;
import io.schedlint.engine.queue.QueueDecision;
import io.schedlint.engine.queue.QueueDecision.Grant;
import io.schedlint.engine.queue.QueueDecision.State;
import io.schedlint.engine.queue.QueueMembership;
import io.schedlint.engine.queue.QueueObstacle;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.NodeSupply;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches the verdict on a pod set that Kueue holds: first Kueue's decision, and then the engine's on the admitted pods. */
final class QueuedPodSet {
    private final ClusterView view;
    private final Submission written;
    /** The submission without the suspension and the scheduling gates that are Kueue's. */
    private final Submission resumed;

    private final QueueMembership membership;
    private final Deadline deadline;
    private final OwnPods own;
    private final boolean isWhole;
    private final int wanted;
    /** How many of its pods run and keep their quota, where each pod is admitted by itself. */
    private final int running;

    private final QueueDecision decision;

    private QueuedPodSet(
            ClusterView view, Submission written, Submission resumed, QueueMembership membership, Deadline deadline) {
        this.view = view;
        this.written = written;
        this.resumed = resumed;
        this.membership = membership;
        this.deadline = deadline;
        own = resumed.ownPods(view);
        isWhole = membership.unit() == QueueIntegration.Unit.WHOLE;
        wanted = resumed.replicas();
        running = isWhole
                ? 0
                : (int) Math.min(
                        wanted, own.current().stream().filter(Pod::isPlaced).count());
        decision = QueueAdmission.decide(view, resumed.workload(), membership, wanted, own);
    }

    /** Returns null if Kueue has no say in the pod set. */
    static @Nullable QueuedPodSet of(ClusterView view, Submission submission, Deadline deadline) {
        Workload workload = submission.workload();
        QueueMembership membership = QueueMembership.of(view, workload, submission.isFromFile());
        if (membership == null || hasStartedWithoutKueue(view, submission, membership)) {
            return null;
        }
        // Kueue resumes a job, but not a CronJob that creates no jobs or a Deployment that is paused.
        boolean createsNoJobs = !WorkloadKinds.of(workload).startsAtOnce()
                && workload.manifest() != null
                && Boolean.TRUE.equals(workload.manifest().at("/spec/suspend"));
        Workload started =
                membership.unit() == QueueIntegration.Unit.EACH_POD || createsNoJobs ? workload : workload.resumed();
        Submission resumed =
                submission.with(started.withSpec(started.template().spec().withoutGates(Kueue.SCHEDULING_GATES)));
        return resumed.replicas() == 0 ? null : new QueuedPodSet(view, submission, resumed, membership, deadline);
    }

    /** A job that is stored, is not suspended and has no Workload was started before Kueue took an interest in it. */
    private static boolean hasStartedWithoutKueue(ClusterView view, Submission submission, QueueMembership membership) {
        Workload stored = submission.previous();
        return stored != null
                && membership.unit() == QueueIntegration.Unit.WHOLE
                && WorkloadKinds.of(stored).startsAtOnce()
                && !stored.suspended()
                && Collections.disjoint(stored.template().spec().schedulingGates(), Kueue.SCHEDULING_GATES)
                && view.queues().ownedBy(stored.namespace(), stored.asOwner()) == null;
    }

    Assessment assess() {
        Assessment queued = switch (decision.state()) {
            case HELD -> withoutPods(Verdict.WAITS);
            case NEVER -> withoutPods(Verdict.NEVER);
            case UNKNOWN -> withoutPods(Verdict.UNKNOWN);
            case ADMITTED -> onceAdmitted();
            case WAITS, WAITS_ITS_TURN -> whileWaiting();
        };
        if (queued.uncertainties().podsAreUnknown()
                || written.workload().allPodSets().stream()
                        .anyMatch(set -> set.source().isGuessed())) {
            // What Kueue would do with other pods than the real ones proves nothing.
            return outcome(Verdict.UNKNOWN, engine(view, List.of(), 0, false).assess(), 0, false);
        }
        boolean isInDoubt =
                !membership.isCertain() || (!decision.isChargeCertain() && queued.verdict() == Verdict.NEVER);
        if (!isInDoubt
                || queued.verdict() == Verdict.UNKNOWN
                || engine(view, List.of(), wanted, true).assess().verdict() == queued.verdict()) {
            return queued;
        }
        QueueOutcome outcome = Objects.requireNonNull(queued.queue());
        return outcome(Verdict.UNKNOWN, outcome.pods(), 0, false, new QueueObstacle.ConfigurationUnknown());
    }

    private Assessment onceAdmitted() {
        List<Assessment> parts = assessGranted();
        Assessment worst = Collections.max(parts, Comparator.comparing(Assessment::verdict));
        int placed = parts.stream().mapToInt(Assessment::placed).sum();
        if (worst.verdict() == Verdict.NEVER) {
            // Kueue gives it other flavors once the quota of these is in use.
            Verdict verdict = provisionsNodes()
                    ? Verdict.UNKNOWN
                    : failsInEveryFlavor(assessPossible()) ? Verdict.NEVER : Verdict.WAITS;
            return outcome(verdict, worst, placed, false);
        }
        if (worst.verdict() == Verdict.SCHEDULABLE && lacksQuotaToSurge()) {
            return outcome(Verdict.WAITS, null, running, false, new QueueObstacle.NoQuotaToSurge());
        }
        boolean awaitsCheck =
                !decision.obstacles().isEmpty() && (worst.verdict() == Verdict.SCHEDULABLE || provisionsNodes());
        return outcome(awaitsCheck ? Verdict.UNKNOWN : worst.verdict(), worst, placed, false);
    }

    private Assessment whileWaiting() {
        int placed = placedNow();
        List<Assessment> possible = assessPossible();
        Assessment best =
                possible.stream().min(Comparator.comparing(Assessment::verdict)).orElse(null);
        if (failsInEveryFlavor(possible) && !provisionsNodes()) {
            return outcome(Verdict.NEVER, best, placed, false);
        }
        boolean willRun = best == null || provisionsNodes() || runsOnceThereIsRoom(best);
        return outcome(
                Verdict.WAITS, willRun ? null : best, placed, willRun && decision.state() == State.WAITS_ITS_TURN);
    }

    private boolean runsOnceThereIsRoom(Assessment pods) {
        return pods.verdict() == Verdict.SCHEDULABLE
                || pods.autoscalerWillHelp()
                || (pods.verdict() == Verdict.WAITS
                        && Engine.ofAdmitted(view.idle(), pods.submission(), deadline)
                                        .simulate()
                                        .progress()
                                        .placed()
                                >= pods.admitted().kind().usefulMinimum(pods.wanted()));
    }

    /** Each group of pods with the same flavors, judged with the earlier groups placed. */
    private List<Assessment> assessGranted() {
        List<Assessment> parts = new ArrayList<>();
        ClusterView state = decision.effects().victims().isEmpty()
                ? view
                : decision.effects().on(view);
        for (Grant grant : decision.granted()) {
            Engine engine = engine(state, grant, parts.isEmpty());
            parts.add(engine.assess());
            state = parts.size() < decision.granted().size()
                    ? engine.simulate().placement().result()
                    : state;
        }
        return parts;
    }

    private List<Assessment> assessPossible() {
        return Objects.requireNonNullElse(decision.possible(), List.<Grant>of()).stream()
                .map(grant -> engine(view, grant, true).assess())
                .toList();
    }

    private boolean failsInEveryFlavor(List<Assessment> possible) {
        if (possible.isEmpty()) {
            return false;
        }
        if (isWhole || possible.size() == 1) {
            return possible.stream().allMatch(pods -> pods.verdict() == Verdict.NEVER);
        }
        // Pods that are admitted one by one may be spread over the flavors.
        long most = possible.stream()
                .mapToLong(pods -> pods.verdict() == Verdict.NEVER
                        ? Math.min(pods.wanted(), pods.upperBound().pods())
                        : pods.wanted())
                .sum();
        return most < WorkloadKinds.of(written.workload()).usefulMinimum(wanted);
    }

    /** The decision counts on the old pods' quota, which a rollout gives back only once a new pod runs. */
    private boolean lacksQuotaToSurge() {
        Workload workload = resumed.workload();
        if (isWhole
                || !own.current().isEmpty()
                || own.outdated().size() < wanted
                || RollsOut.of(workload).keptForFirstNewPod(workload, wanted) < wanted) {
            return false;
        }
        return QueueAdmission.decide(view, workload, membership, 1, OwnPods.NONE)
                        .state()
                != State.ADMITTED;
    }

    private boolean provisionsNodes() {
        return decision.obstacles().stream()
                .anyMatch(obstacle -> obstacle instanceof QueueObstacle.PendingCheck pending
                        && pending.check().provisionsNodes());
    }

    /** Runs the controller for the pods that get quota now. The result of the last attempt holds all of them. */
    Attempt simulate(@Nullable NodeSupply supply) {
        ClusterView state = decision.effects().on(view);
        Attempt last = null;
        for (Grant grant : decision.granted()) {
            state = last == null ? state : last.placement().result();
            last = engine(state, grant, last == null).simulate(supply);
        }
        return last != null ? last : engine(view, List.of(), 0, false).simulate(supply);
    }

    private Engine engine(ClusterView on, Grant grant, boolean isFirst) {
        return engine(on, grant.flavors(), grant.pods() + (isFirst ? running : 0), isFirst);
    }

    /** @param hasOwnPods true for only one group of pods, so that the pods that exist are counted once */
    private Engine engine(ClusterView on, List<ResourceFlavor> flavors, int pods, boolean hasOwnPods) {
        Workload admitted = resumed.workload().admittedWith(flavors).withReplicas(pods);
        Submission submission =
                hasOwnPods ? resumed.with(admitted) : new Submission(admitted, null, false, written.isFromFile());
        return Engine.ofAdmitted(on, submission, deadline);
    }

    private Assessment withoutPods(Verdict verdict) {
        return outcome(verdict, null, placedNow(), false);
    }

    private int placedNow() {
        return decision.granted().isEmpty()
                ? running
                : assessGranted().stream().mapToInt(Assessment::placed).sum();
    }

    private Assessment outcome(
            Verdict verdict, @Nullable Assessment pods, int placed, boolean waitsItsTurn, QueueObstacle... more) {
        List<QueueObstacle> obstacles =
                Stream.concat(decision.obstacles().stream(), Stream.of(more)).toList();
        QueueOutcome outcome =
                new QueueOutcome(view, membership, decision, obstacles, pods, wanted, placed, waitsItsTurn);
        return (pods != null ? pods : engine(view, List.of(), 0, false).assess()).queued(written, verdict, outcome);
    }
}
