package io.schedlint.engine;

import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.pools.PoolOffer;
import io.schedlint.engine.queue.QueueDecision;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.FitError;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one pod set, and the evidence that explains it.
 *
 * @param today what the controller would do now
 * @param withoutOldPods the same if the workload's old pods were deleted first; {@code today} if none are in the way
 * @param autoscaling what the autoscalers would do today
 * @param deadlocked whether it is proved that the workload's old pods block the rollout permanently
 * @param cure the assumptions about pod mutation that change the result, and so made the verdict less certain
 * @param nextRollout the start of the rollout after this one, if it was checked and is blocked
 * @param queue what Kueue does with it; null if Kueue has no say
 */
public record Assessment(
        Submission submission,
        Verdict verdict,
        Attempt today,
        Attempt withoutOldPods,
        UpperBound upperBound,
        Autoscaling autoscaling,
        boolean deadlocked,
        Uncertainties uncertainties,
        @Nullable Assumptions cure,
        @Nullable Attempt nextRollout,
        @Nullable QueueOutcome queue) {

    /** For pods that were simulated under the likeliest assumptions, and that no queue holds. */
    Assessment(
            Submission submission,
            Verdict verdict,
            Attempt today,
            Attempt withoutOldPods,
            UpperBound upperBound,
            Autoscaling autoscaling,
            boolean deadlocked,
            Uncertainties uncertainties) {
        this(
                submission,
                verdict,
                today,
                withoutOldPods,
                upperBound,
                autoscaling,
                deadlocked,
                uncertainties,
                null,
                null,
                null);
    }

    public AdmittedPod admitted() {
        return today.placement().admitted();
    }

    public int wanted() {
        return queue != null ? queue.wanted() : today.progress().wanted();
    }

    /** Whether some pods would not run, for a reason that can be reported. */
    public boolean fallsShort() {
        return verdict.isAtLeast(Verdict.WAITS) || cure != null || isLikelyStuck();
    }

    /** Whether the verdict is {@code unknown} although the pods probably will not run. */
    public boolean isLikelyStuck() {
        return dependsOnUnlikelyNodes()
                || (verdict == Verdict.UNKNOWN && (admitted().isLikelyRefused() || failsOnGuessedTemplate()));
    }

    /** Whether some pods would not run, but their template was only guessed and may never be used. */
    public boolean failsOnGuessedTemplate() {
        return submission.workload().source().isGuessed()
                && !uncertainties.podsAreUnknown()
                && !today.progress().isComplete();
    }

    /** Whether the verdict would be {@code never} if it were not for possible nodes that we know nothing about. */
    public boolean dependsOnUnlikelyNodes() {
        return verdict == Verdict.UNKNOWN
                && upperBound.dependsOnUnlikelyNodes(admitted().kind().usefulMinimum(wanted()));
    }

    /** The most pods that could ever run if the workload asked for this many. */
    public UpperBound upperBoundFor(int pods) {
        PodSetPlacement placement = today.placement();
        List<Pod> kept = submission.ownPods(placement.view()).current().stream()
                .filter(Pod::isPlaced)
                .toList();
        return UpperBound.of(
                placement.view(), admitted(), pods, new ExistingPods(kept, 0, List.of()), placement.deadline());
    }

    /** Also checks the next rollout, if the workload is schedulable. */
    public Assessment checkingNextRollout() {
        return verdict == Verdict.SCHEDULABLE
                ? new Engine(
                                today.placement().view(),
                                submission,
                                today.placement().deadline())
                        .checkingNextRollout(this)
                : this;
    }

    /** Whether this bound allows fewer pods than the workload needs. */
    public boolean isTooLow(@Nullable Bound bound) {
        if (bound == null) {
            return false;
        }
        return bound.equals(Bound.ROLLOUT)
                ? deadlocked
                : upperBound.tooLow().contains(bound) || (bound.equals(Bound.ALL) && verdict == Verdict.NEVER);
    }

    /** How many pods get a node. Zero for another scheduler, a scheduling gate, or pods that are not known. */
    public int placed() {
        if (queue != null) {
            return queue.placed();
        }
        return uncertainties.otherScheduler() || uncertainties.gated() || uncertainties.podsAreUnknown()
                ? 0
                : today.progress().placed();
    }

    /** The scheduler's message for the first Pending pod, if one is created and the scheduler would try it. */
    public @Nullable FitError pending() {
        if (today.progress().pending() == null) {
            return null;
        }
        FilterChain chain = today.placement().chain();
        boolean isTried = !uncertainties.nodesAreUnknown()
                && !uncertainties.gated()
                && uncertainties.devices().isEmpty()
                && chain.failure() == null
                && chain.devices().needs().obstacles().stream().allMatch(obstacle -> obstacle.request() != null)
                && admitted().pod().spec().nodeRules().nodeName().isEmpty()
                && chain.volumes().mounts().stream()
                        .noneMatch(mount ->
                                mount.state() == Mount.State.DELAYED && mount.obstacle() != Mount.Obstacle.NONE);
        return isTried ? today.progress().pending() : null;
    }

    /** Whether it waits only for nodes that an autoscaler will add, or that a pool which we cannot see into may add. */
    public boolean autoscalerWillHelp() {
        return verdict == Verdict.WAITS && autoscaling.isRoutine();
    }

    /** Whether a simulated scale-up got every pod running. */
    public boolean isPromisedNodes() {
        return verdict == Verdict.WAITS && autoscaling.outcome() == Autoscaling.Outcome.PROMISED;
    }

    /** Whether it only waits for something that happens by itself: new nodes, or its turn in a queue. */
    public boolean waitsRoutinely() {
        return autoscalerWillHelp() || (queue != null && queue.waitsItsTurn());
    }

    /** Like {@link #autoscalerWillHelp}, but not on the strength of a pool whose nodes could be anything. */
    public boolean knownPoolWillHelp() {
        return autoscalerWillHelp()
                && (autoscaling.unsure().isEmpty()
                        || autoscaling.unsure().stream()
                                .anyMatch(offer -> offer.pool().isDescribed()
                                        || offer.pool().kind() == Pool.Kind.LIKE_EXISTING));
    }

    /** How many pods get a node, at once or from an autoscaler. If unsure, it overestimates. */
    public long placedWithNewNodes() {
        long supply =
                autoscaling.unsure().stream().mapToLong(PoolOffer::podsNow).reduce(0, Saturating::add);
        long most = Math.min(wanted(), upperBound.created());
        return Math.max(Math.max(placed(), autoscaling.placed()), Math.min(most, Saturating.add(placed(), supply)));
    }

    Assessment softened(Verdict other, @Nullable Assumptions why) {
        return new Assessment(
                submission,
                other,
                today,
                withoutOldPods,
                upperBound,
                autoscaling,
                deadlocked,
                uncertainties,
                why,
                null,
                queue);
    }

    Assessment before(Attempt blocked) {
        return new Assessment(
                submission,
                verdict,
                today,
                withoutOldPods,
                upperBound,
                autoscaling,
                deadlocked,
                uncertainties,
                cure,
                blocked,
                queue);
    }

    /** This assessment of the admitted pods, or of none, as that of the workload that was submitted to a queue. */
    Assessment queued(Submission written, Verdict overall, QueueOutcome outcome) {
        boolean runsNow = outcome.decision().state() == QueueDecision.State.ADMITTED;
        return new Assessment(
                written,
                overall,
                today,
                withoutOldPods,
                outcome.pods() == null ? UpperBound.UNKNOWN : upperBound,
                runsNow ? autoscaling : Autoscaling.NONE,
                deadlocked,
                uncertainties,
                cure,
                null,
                outcome);
    }

    /** False for a DaemonSet: a new node gets one more pod, and the Pending pods stay tied to their nodes. */
    public boolean couldUseNewNodes() {
        return !admitted().kind().isDaemonSet();
    }
}
