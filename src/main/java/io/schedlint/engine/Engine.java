package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.admission.VerticalScaling;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.PodCreation;
import io.schedlint.engine.kinds.RollsOut;
import io.schedlint.engine.kinds.WorkloadKind;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.engine.rollout.Controllers;
import io.schedlint.engine.rollout.DaemonSetController;
import io.schedlint.engine.rollout.Progress;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.engine.simulation.NodeSupply;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the verdict on one pod set. It tries the cluster as it is first, since most workloads fit. Only if that fails
 * does it look on the idle cluster for a proof that the workload can never run.
 */
public final class Engine {
    private final ClusterView view;
    private final Submission submission;
    private final Workload workload;
    private final WorkloadKind kind;
    private final RollsOut rollout;
    private final Deadline deadline;
    private final OwnPods own;
    private final EffectiveSubmission effective;
    private final Assumptions likeliest;

    /** Each method throws {@link Deadline.OutOfTime} once the deadline has passed. */
    public Engine(ClusterView cluster, Submission applied, Deadline deadline) {
        this(EffectiveSubmission.of(cluster, applied, deadline), deadline);
    }

    /** For the pods that a queue admits, whose count no autoscaler may change. */
    static Engine ofAdmitted(ClusterView view, Submission admitted, Deadline deadline) {
        return new Engine(new EffectiveSubmission(view, admitted, 0, view), deadline);
    }

    private Engine(EffectiveSubmission effective, Deadline deadline) {
        this.effective = effective;
        this.deadline = deadline;
        view = effective.view();
        submission = effective.submission();
        workload = submission.workload();
        kind = WorkloadKinds.of(workload);
        rollout = RollsOut.of(workload);
        own = submission.ownPods(view);
        likeliest = Assumptions.likeliest(view, workload.namespace(), submission.isFromFile());
    }

    public Assessment assess() {
        deadline.check();
        List<Refusal.ImmutableChange> refusals = submission.refusedChanges(view);
        QueuedPodSet queued = refusals.isEmpty() ? QueuedPodSet.of(view, submission, deadline) : null;
        Assessment pods = queued != null ? queued.assess() : unlessRecommendationFalls(assessPods());
        return refusals.isEmpty() ? pods : ofRefusedUpdate(pods, refusals);
    }

    /** No pod of a refused update is created. A refusal that is not certain does not hide a proof about the pods. */
    private Assessment ofRefusedUpdate(Assessment pods, List<Refusal.ImmutableChange> refusals) {
        AdmittedPod refused = pods.admitted().refusedFor(refusals);
        if (pods.verdict() == Verdict.NEVER && !refused.isRefusedPermanently()) {
            return pods;
        }
        Attempt today = attempt(view, refused, new OwnPods(List.of(), List.of(), own.all()));
        Verdict verdict = refused.isRefusedPermanently()
                ? Verdict.NEVER
                : refused.isLikelyRefused() ? Verdict.UNKNOWN : Verdict.WAITS;
        return new Assessment(
                submission, verdict, today, today, UpperBound.UNKNOWN, Autoscaling.NONE, false, pods.uncertainties());
    }

    /** A proof may not rest on a VerticalPodAutoscaler's recommendation. */
    private Assessment unlessRecommendationFalls(Assessment assessment) {
        ClusterView lower =
                assessment.verdict() == Verdict.NEVER ? VerticalScaling.withLowestRecommendation(view, workload) : null;
        Verdict verdict = lower == null
                ? assessment.verdict()
                : new Engine(lower, submission, deadline).assessPods().verdict();
        return verdict == assessment.verdict()
                ? assessment
                : assessment.softened(verdict == Verdict.UNKNOWN ? verdict : Verdict.WAITS, null);
    }

    /** If the pods would run under other plausible assumptions, the failure is not proved and the verdict says so. */
    private Assessment assessPods() {
        Assessment assessment = assess(likeliest);
        if (assessment.verdict() == Verdict.SCHEDULABLE
                || (assessment.isPromisedNodes() && !workload.source().isGuessed())) {
            return withSeenContainers(assessment);
        }
        if (workload.source().isGuessed()) {
            return assessment.softened(Verdict.UNKNOWN, null);
        }
        if (!assessment.fallsShort()) {
            return assessment;
        }
        Assessment best = assessment;
        for (Assumptions alternative : likeliest.alternatives(view, workload)) {
            Assessment other = assess(alternative);
            // A pod that would get a new node is no more stuck than one that would fit at once.
            Verdict verdict =
                    other.autoscalerWillHelp() && best.verdict() == Verdict.WAITS && !best.autoscalerWillHelp()
                            ? Verdict.SCHEDULABLE
                            : other.verdict();
            Verdict softened = verdict == Verdict.SCHEDULABLE ? Verdict.UNKNOWN : verdict;
            if (!softened.isAtLeast(best.verdict()) || (verdict == Verdict.SCHEDULABLE && best.cure() == null)) {
                best = assessment.softened(softened, alternative);
            }
        }
        return best;
    }

    /** A failure caused by sidecars that we only inferred from running pods is not proved either. */
    private Assessment withSeenContainers(Assessment plain) {
        Assumptions injecting = likeliest.withSeenContainers(view, workload);
        if (injecting == null) {
            return plain;
        }
        Assessment injected = assess(injecting);
        if (plain.isPromisedNodes() && injected.autoscalerWillHelp()) {
            return plain;
        }
        return injected.verdict() == Verdict.SCHEDULABLE ? plain : injected.softened(Verdict.UNKNOWN, injecting);
    }

    /** Also checks the next rollout, if the workload is schedulable. */
    public Assessment checkingNextRollout(Assessment assessment) {
        Attempt blocked = assessment.verdict() == Verdict.SCHEDULABLE && assessment.queue() == null
                ? blockedNextRollout(assessment)
                : null;
        return blocked == null ? assessment : assessment.before(blocked);
    }

    /** Runs the controller and picks a node for each replica, so {@link PodSetPlacement#result} can be used. */
    public Attempt simulate() {
        return simulate(null);
    }

    /** The same, with nodes added for the pods that find none. */
    public Attempt simulate(@Nullable NodeSupply supply) {
        QueuedPodSet queued = QueuedPodSet.of(view, submission, deadline);
        return queued != null
                ? queued.simulate(supply)
                : run(new PodSetPlacement(view, admit(likeliest), deadline, true).growingFrom(supply), own);
    }

    /**
     * Returns the start of the next rollout of a schedulable workload, if its first new pod would not fit beside the
     * old ones and the strategy allows none of them to be deleted. Otherwise returns null.
     */
    private @Nullable Attempt blockedNextRollout(Assessment assessment) {
        int wanted = assessment.wanted();
        if (rollout.keptForFirstNewPod(workload, wanted) < wanted
                || wanted <= own.current().size()
                || submission.restarts()) {
            return null;
        }
        AdmittedPod admitted = assessment.admitted();
        if (!kind.isDaemonSet() && assessment.today().placement().initialState().isSureToSchedule(wanted + 1L)) {
            return null;
        }
        AdmittedPod next = PodAdmission.admit(view, workload, likeliest, nextRevision(admitted.pod()));
        PodSetPlacement following = simulate().placement().followedBy(next);
        Progress progress = Controllers.run(following, 1, OwnPods.NONE);
        if (progress.placed() > 0) {
            return null;
        }
        Attempt blocked = new Attempt(following, progress);
        boolean mayGrow = !kind.isDaemonSet()
                && !blocked.isOutOfQuota()
                && UpperBound.of(view, next, wanted + 1, ExistingPods.NONE, deadline)
                                .fitting()
                        > wanted
                && !UpperBound.of(view, next, 1, ExistingPods.NONE, deadline)
                        .offers()
                        .isEmpty();
        return mayGrow ? null : blocked;
    }

    private Assessment assess(Assumptions assumptions) {
        AdmittedPod admitted = admit(assumptions);
        Attempt today = attemptToday(admitted, null);
        Uncertainties uncertainties = Uncertainties.about(view, today, submission.isFromFile());
        if (wantsNothing(today, uncertainties)) {
            UpperBound ofOnePod = uncertainties.nodesAreUnknown()
                    ? UpperBound.UNKNOWN
                    : UpperBound.of(view, admitted, 1, ExistingPods.NONE, deadline);
            return new Assessment(
                    submission, Verdict.SCHEDULABLE, today, today, ofOnePod, Autoscaling.NONE, false, uncertainties);
        }
        if (today.progress().isComplete() || uncertainties.podsAreUnknown()) {
            Verdict verdict = uncertainties.any() ? Verdict.UNKNOWN : Verdict.SCHEDULABLE;
            return new Assessment(
                    submission, verdict, today, today, UpperBound.UNKNOWN, Autoscaling.NONE, false, uncertainties);
        }
        boolean isHindered = today.progress().oldPodsLeft() > 0;
        Attempt withoutOldPods = isHindered ? attempt(view, admitted, withoutOldPods()) : today;
        UpperBound upperBound = upperBound(admitted, today.progress().wanted(), uncertainties);
        // A new node gets one more pod of a DaemonSet, and the Pending ones stay tied to their nodes.
        Autoscaling autoscaling = kind.isDaemonSet() || uncertainties.otherScheduler() || uncertainties.inventedNodes()
                ? Autoscaling.NONE
                : Autoscaling.of(today, withoutOldPods, upperBound, autoscalers -> attemptToday(admitted, autoscalers));
        // An example of the pods running refutes any proof that they cannot.
        boolean runs = autoscaling.outcome() == Autoscaling.Outcome.PROMISED;
        boolean deadlocked = !runs
                && isHindered
                && !uncertainties.any()
                && effective.granted() == 0
                && isDeadlocked(admitted, today, upperBound);
        boolean isNever = deadlocked || (!runs && isProvedShort(today, upperBound));
        if (!isNever) {
            upperBound = withExample(upperBound, withoutOldPods, autoscaling, uncertainties);
        }
        Verdict verdict = isNever
                ? Verdict.NEVER
                : mayRunLater(today, uncertainties, upperBound) ? Verdict.WAITS : Verdict.UNKNOWN;
        return new Assessment(
                submission, verdict, today, withoutOldPods, upperBound, autoscaling, deadlocked, uncertainties);
    }

    /** That the bound allows enough pods on new nodes does not show that they can run, so this looks for an example. */
    private UpperBound withExample(
            UpperBound upperBound, Attempt attempt, Autoscaling autoscaling, Uncertainties uncertainties) {
        AdmittedPod admitted = attempt.placement().admitted();
        int wanted = attempt.progress().wanted();
        int useful = kind.usefulMinimum(wanted);
        if (autoscaling.placed() >= useful) {
            return upperBound.shownToHold(autoscaling.placed());
        }
        boolean needsExample = !autoscaling.obstacles().isEmpty()
                && !autoscaling.isRoutine()
                && !upperBound.offers().isEmpty()
                && !uncertainties.nodesAreUnknown()
                && upperBound.likely() >= useful
                && attempt.progress().placed() < useful
                && !mayBeHelpedByOthers(admitted, wanted, upperBound);
        return needsExample
                ? upperBound.likelyAtMost(Autoscaling.podsWhenIdle(view, admitted, useful, upperBound, deadline))
                : upperBound;
    }

    /** If the new pods may have to run beside more old ones than a plain rollout leaves, the worse run counts. */
    private Attempt attemptToday(AdmittedPod admitted, @Nullable NodeSupply supply) {
        Attempt today = run(new PodSetPlacement(view, admitted, deadline, false).growingFrom(supply), own);
        boolean hasGrown =
                today.placement().view().nodes().size() > view.nodes().size();
        if (!today.progress().isComplete() || hasGrown || own.outdated().isEmpty()) {
            return today;
        }
        if (kind.isDaemonSet()) {
            PodSetPlacement placement = new PodSetPlacement(view, admitted, deadline, false);
            Progress stopped = new DaemonSetController(placement).stoppedByMissingPods(own);
            return stopped == null ? today : new Attempt(placement, stopped);
        }
        return scalesWhileRollingOut() ? attemptAfterScaling(admitted, supply) : today;
    }

    /** If the view has no nodes, a DaemonSet that targets none may still want pods in the real cluster. */
    private boolean wantsNothing(Attempt today, Uncertainties uncertainties) {
        return today.progress().wanted() == 0
                && !uncertainties.podsAreUnknown()
                && !(uncertainties.noNodes() && kind.isDaemonSet());
    }

    /** The upper bound is below the useful minimum, and the cluster as it is cannot reach that minimum either. */
    private boolean isProvedShort(Attempt today, UpperBound upperBound) {
        int wanted = today.progress().wanted();
        int useful = kind.usefulMinimum(wanted);
        return upperBound.pods() < useful
                && today.progress().placed() < useful
                && !mayBeHelpedByOthers(today.placement().admitted(), wanted, upperBound);
    }

    /** {@code waits} needs evidence too: no unlikely machine type, and no uncertainty but a pool's first node. */
    private boolean mayRunLater(Attempt today, Uncertainties uncertainties, UpperBound upperBound) {
        int useful = kind.usefulMinimum(today.progress().wanted());
        return (!upperBound.dependsOnUnlikelyNodes(useful) || today.progress().placed() >= useful)
                && !today.placement().admitted().isLikelyRefused()
                && (!uncertainties.any()
                        || (uncertainties.noNodes()
                                && !uncertainties.otherScheduler()
                                && !upperBound.offers().isEmpty()));
    }

    private AdmittedPod admit(Assumptions assumptions) {
        return PodAdmission.admit(
                view,
                workload,
                assumptions,
                own.current().isEmpty() ? null : own.current().get(0));
    }

    private Attempt attempt(ClusterView on, AdmittedPod admitted, OwnPods pods) {
        return run(new PodSetPlacement(on, admitted, deadline, false), pods);
    }

    private Attempt run(PodSetPlacement placement, OwnPods pods) {
        return new Attempt(placement, Controllers.run(placement, submission.replicas(), pods));
    }

    private boolean scalesWhileRollingOut() {
        Workload previous = submission.previous();
        return previous != null
                && rollout.scalesBeforeRolling(workload)
                && own.current().isEmpty()
                && !own.outdated().isEmpty()
                && submission.replicas()
                        > Math.max(own.outdated().size(), Objects.requireNonNullElse(previous.replicas(), 1));
    }

    /**
     * A Deployment that gains replicas along with a new template first scales up the old ReplicaSet, whose pods race
     * the new ones for room. The rollout is safe only if it also completes when the old template's pods win.
     */
    private Attempt attemptAfterScaling(AdmittedPod admitted, @Nullable NodeSupply supply) {
        AdmittedPod old = PodAdmission.admit(
                view,
                Objects.requireNonNull(submission.previous()),
                likeliest,
                own.outdated().get(0));
        PodSetPlacement scaling = new PodSetPlacement(view, old, deadline, true);
        scaling.place(
                scaling.create((long) submission.replicas() - own.outdated().size()));
        PodSetPlacement placement = new PodSetPlacement(view, admitted, deadline, false);
        List<Pod> outdated = new ArrayList<>(own.outdated());
        for (Pod added : scaling.inFlight()) {
            placement.hold(added);
            outdated.add(added);
        }
        placement.chain().devices().inherit(scaling.chain().devices());
        return run(placement.growingFrom(supply), new OwnPods(List.of(), outdated, own.leaving()));
    }

    private OwnPods withoutOldPods() {
        List<Pod> leaving = new ArrayList<>(own.leaving());
        List<Pod> staying = new ArrayList<>();
        own.outdated().forEach(pod -> (rollout.isHeldBack(workload, pod) ? staying : leaving).add(pod));
        return new OwnPods(own.current(), staying, leaving);
    }

    /** Running pods may stay on nodes that would now reject them, or may all be recreated. The higher bound counts. */
    private UpperBound upperBound(AdmittedPod admitted, int wanted, Uncertainties uncertainties) {
        OwnPods staying = withoutOldPods();
        List<Pod> old = workload.strategy().type() == Strategy.Type.RECREATE ? List.of() : own.outdated();
        List<Pod> passing = scalesWhileRollingOut() || !old.stream().allMatch(Pod::isPlaced) ? null : old;
        UpperBound upperBound = UpperBound.of(
                view, admitted, wanted, new ExistingPods(List.of(), effective.granted(), passing), deadline);
        List<Pod> kept = Stream.concat(staying.current().stream(), staying.outdated().stream())
                .filter(pod -> pod.isPlaced() && !effective.wasPlacedFirst(pod))
                .toList();
        if (!kept.isEmpty()) {
            UpperBound keeping = UpperBound.of(
                    view, admitted, wanted, new ExistingPods(kept, effective.granted(), passing), deadline);
            upperBound = keeping.pods() > upperBound.pods() ? keeping : upperBound;
        }
        return uncertainties.nodesAreUnknown() ? upperBound.ofCreationOnly() : upperBound;
    }

    /** Other pods can help only with a spread constraint, by raising the domain that has the fewest pods. */
    private boolean mayBeHelpedByOthers(AdmittedPod admitted, int wanted, UpperBound upperBound) {
        if (admitted.pod().spec().podRules().spread().isEmpty()
                || kind.isDaemonSet()
                || upperBound.created() < wanted) {
            return false;
        }
        PodSetPlacement today = new PodSetPlacement(view, admitted, deadline, false);
        own.all().forEach(today::release);
        return !today.chain().volumes().differByReplica()
                && today.headroom().count(wanted).pods() >= wanted;
    }

    /** Proved only if the first step fails on an idle cluster: no old pod may be deleted, and no new one fits. */
    private boolean isDeadlocked(AdmittedPod admitted, Attempt today, UpperBound upperBound) {
        int rank = admitted.pod().spec().priority().rank();
        if (!admitted.refusals().isEmpty()
                || own.outdated().stream().anyMatch(pod -> pod.spec().priority().rank() < rank)) {
            return false;
        }
        // Pods added from the old template may allow an old pod to be deleted, or raise a spread's minimum.
        if (scalesWhileRollingOut()
                && (rollout.keptForFirstNewPod(workload, submission.replicas()) < submission.replicas()
                        || !admitted.pod().spec().podRules().spread().isEmpty())) {
            return false;
        }
        Attempt idle = attempt(view.idle(), admitted, own);
        Progress progress = idle.progress();
        // Other pods may raise a spread's minimum, and so may a DaemonSet's pods on nodes that it no longer targets.
        boolean mayBeLifted = workload.template().spec().podRules().spread().stream()
                .anyMatch(rule -> kind.isDaemonSet()
                        ? !rule.honorsNodeAffinity()
                        : today.progress().hadChoices());
        if (progress.isComplete() || progress.hadChoices() || mayBeLifted) {
            return false;
        }
        boolean newNodesMayHelp = !kind.isDaemonSet()
                && !idle.isOutOfQuota()
                && !idle.placement().chain().volumes().sharesSinglePodClaim()
                && !upperBound.offers().isEmpty();
        return !newNodesMayHelp;
    }

    private Pod nextRevision(Pod pod) {
        Map<String, String> labels = new HashMap<>(pod.labels());
        PodCreation.of(workload).generatedLabels().forEach(key -> labels.put(key, "schedlint-next"));
        return Pod.fresh(pod.namespace(), pod.name(), labels, pod.spec(), pod.owner());
    }
}
