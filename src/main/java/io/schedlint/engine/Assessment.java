package io.schedlint.engine;

import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.pools.PoolOffer;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.FitError;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The verdict, and the evidence from which it is explained.
 *
 * @param today what the controller would do now
 * @param unhindered the same if the workload's old pods were gone first; {@code today} itself where it has none in the way
 * @param deadlocked it is proved that its own old pods block the rollout for good
 * @param cure the account of altered pods on which the verdict depends, and so was softened
 * @param nextRollout the start of the rollout after this one, if it was looked at and is blocked
 */
public record Assessment(
        Submission submission,
        Verdict verdict,
        Attempt today,
        Attempt unhindered,
        UpperBound upperBound,
        boolean deadlocked,
        Uncertainties uncertainties,
        @Nullable Assumptions cure,
        @Nullable Attempt nextRollout) {

    public AdmittedPod admitted() {
        return today.placement().admitted();
    }

    public int wanted() {
        return today.progress().wanted();
    }

    /** Whether pods are missing, for a reason that can be told. */
    public boolean fallsShort() {
        return verdict.isAtLeast(Verdict.WAITS) || cure != null || isLikelyStuck();
    }

    /** Whether it is {@code unknown} only because luck may save it. */
    public boolean isLikelyStuck() {
        return restsOnUnlikely() || (verdict == Verdict.UNKNOWN && (admitted().isLikelyRefused() || isShortByAGuess()));
    }

    /** Whether pods are missing of a template that nothing may ever use. */
    public boolean isShortByAGuess() {
        return submission.workload().source().isGuessed()
                && !uncertainties.hideAll()
                && !today.progress().isComplete();
    }

    /** Whether it would be a {@code never}, but for nodes of which we know nothing. */
    public boolean restsOnUnlikely() {
        return verdict == Verdict.UNKNOWN
                && upperBound.restsOnUnlikely(admitted().kind().usefulMinimum(wanted()));
    }

    /** At most how many pods could ever run, if that many were wanted. */
    public UpperBound upperBoundFor(int pods) {
        PodSetPlacement placement = today.placement();
        List<Pod> kept = submission.ownPods(placement.view()).current().stream()
                .filter(Pod::isPlaced)
                .toList();
        return UpperBound.of(
                placement.view(), admitted(), pods, new ExistingPods(kept, 0, List.of()), placement.deadline());
    }

    /** With a look at the next rollout, for a workload that fits. */
    public Assessment lookingAhead() {
        return verdict == Verdict.SCHEDULABLE
                ? new Engine(
                                today.placement().view(),
                                submission,
                                today.placement().deadline())
                        .lookingAhead(this)
                : this;
    }

    /** Whether a bound is one of those that fall short. */
    public boolean isTooLow(@Nullable Bound bound) {
        if (bound == null) {
            return false;
        }
        return bound.equals(Bound.ROLLOUT)
                ? deadlocked
                : upperBound.tooLow().contains(bound) || (bound.equals(Bound.ALL) && verdict == Verdict.NEVER);
    }

    /** None where it is not for the default scheduler to say. */
    public int placed() {
        return uncertainties.otherScheduler() || uncertainties.gated() || uncertainties.hideAll()
                ? 0
                : today.progress().placed();
    }

    /** The scheduler's account of the first pod left over, if one is created and the scheduler gets to try it. */
    public @Nullable FitError pending() {
        if (today.progress().pending() == null) {
            return null;
        }
        FilterChain chain = today.placement().chain();
        boolean isTried = !uncertainties.hideNodes()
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

    /** Whether pools that can grow now would supply all that is missing. */
    public boolean autoscalerWillHelp() {
        return isSuppliedBy(unused -> true);
    }

    /** How many pods get a node, at once or from a pool that can grow now. Where in doubt, it says more. */
    public long placedWithNewNodes() {
        long supply = today.progress().pending() == null
                ? 0
                : upperBound.offers().stream().mapToLong(PoolOffer::podsNow).reduce(0, Saturating::add);
        return Math.max(placed(), Math.min(Math.min(wanted(), upperBound.created()), Saturating.add(placed(), supply)));
    }

    /** The same by the pools of which it is known what nodes they make. */
    public boolean knownPoolWillHelp() {
        return isSuppliedBy(pool -> pool.isDescribed() || pool.kind() == Pool.Kind.LIKE_EXISTING);
    }

    private boolean isSuppliedBy(Predicate<Pool> counts) {
        FilterChain chain = today.placement().chain();
        FitError pending = today.progress().pending();
        if (verdict != Verdict.WAITS
                || pending == null
                || pending.refusal() != null
                || chain.awaitsPartner()
                || !couldUseNewNodes()
                || pending.rejections().stream()
                        .anyMatch(found -> found.reason() == Reason.CLAIM_IN_USE
                                || found.reason() == Reason.DEVICES_ELSEWHERE
                                || found.reason() == Reason.NO_VOLUME)) {
            return false;
        }
        long supply = upperBound.offers().stream()
                .filter(offer -> counts.test(offer.pool()))
                .mapToLong(PoolOffer::podsNow)
                .reduce(0, Saturating::add);
        boolean needsOneSlot =
                unhindered.progress().isComplete() || admitted().kind().finishesPodByPod();
        return supply >= (needsOneSlot ? 1 : unhindered.missing());
    }

    Assessment softened(Verdict other, @Nullable Assumptions why) {
        return new Assessment(submission, other, today, unhindered, upperBound, deadlocked, uncertainties, why, null);
    }

    Assessment before(Attempt blocked) {
        return new Assessment(
                submission, verdict, today, unhindered, upperBound, deadlocked, uncertainties, cure, blocked);
    }

    /** A DaemonSet could not: a new node would get a pod of its own, and take none off the nodes that there are. */
    public boolean couldUseNewNodes() {
        return !admitted().kind().isDaemonSet();
    }
}
