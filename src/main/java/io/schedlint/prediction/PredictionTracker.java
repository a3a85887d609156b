package io.schedlint.prediction;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tracks one prediction until its outcome is known. Only {@link #notice} may be called from other threads. */
final class PredictionTracker {
    /** How long a {@code never} or a {@code waits} is observed, and how long a rollout gets to finish. */
    private static final Duration TERM = Duration.ofMinutes(10);

    /** This is long, because the scheduler also rejects pods whose volume is still being provisioned. */
    private static final Duration STUCK_FOR_GOOD = Duration.ofMinutes(2);

    /** Longer than a controller's status and its pods are out of step. */
    private static final Duration STUCK_AT_ALL = Duration.ofSeconds(2);

    /** How long to wait for the workload to be stored. A later admission step may have rejected it. */
    private static final Duration STORING = Duration.ofMinutes(1);

    private final Prediction prediction;
    private volatile boolean wasStored;
    private boolean wasLookedFor;
    private @Nullable Instant stuckSince;
    private boolean wasStuck;
    private boolean wasLifted;
    private int pools;

    PredictionTracker(Prediction prediction) {
        this.prediction = prediction;
        pools = prediction.baseline().pools();
    }

    /** Notes that the workload was stored. It is cheap enough to call on every view, so short-lived versions count. */
    void notice(ClusterView view) {
        if (!wasStored && prediction.storedIn(view) != null) {
            wasStored = true;
        }
    }

    /** Whether it is too late to expect an outcome. */
    boolean hasExpired(Instant now) {
        return isPast(prediction.time(), wasStored ? TERM.multipliedBy(2) : STORING, now);
    }

    /** Returns null while the outcome is not known. */
    @Nullable
    ResolvedPrediction look(ClusterView view, Instant now) {
        Workload stored = prediction.storedIn(view);
        if (stored == null) {
            // This view may be older than the one in which it was noticed.
            boolean isGone = wasLookedFor;
            wasLookedFor = wasStored;
            return isGone ? settled(PredictionOutcome.OVERTAKEN, now) : null;
        }
        wasStored = true;
        wasLookedFor = true;
        ObservedProgress seen = ObservedProgress.of(prediction, stored, view, now);
        MispredictionAnalysis analysis = new MispredictionAnalysis(prediction, seen, view);
        boolean isDue = isPast(prediction.time(), TERM, now);
        if (seen.needed() == 0) {
            boolean isDone = prediction.verdict() == Verdict.SCHEDULABLE
                    && stuckSince == null
                    && WorkloadKinds.of(stored).finishesPodByPod();
            return settled(isDone ? PredictionOutcome.HELD : PredictionOutcome.OVERTAKEN, now);
        }
        if (seen.runs()) {
            return switch (prediction.verdict()) {
                case NEVER -> explained(wasLifted ? null : analysis.ofNever(wasStuck), stored, now);
                case WAITS ->
                    wasStuck || prediction.mayRunSoon()
                            ? settled(PredictionOutcome.HELD, now)
                            : explained(analysis.ofWaits(), stored, now);
                case SCHEDULABLE, UNKNOWN -> settled(PredictionOutcome.HELD, now);
            };
        }
        boolean isStuck = seen.stuckReason() != null && (isDue || !seen.isMakingRoom());
        stuckSince = isStuck ? Objects.requireNonNullElse(stuckSince, now) : null;
        wasStuck |= stuckSince != null && isPast(stuckSince, STUCK_AT_ALL, now);
        if (isDue
                && stuckSince != null
                && isPast(stuckSince, STUCK_FOR_GOOD, now)
                && !prediction.scaleUp().isEmpty()) {
            return explained(analysis.ofScaleUp(), stored, now);
        }
        if (prediction.verdict() != Verdict.SCHEDULABLE) {
            followPools(view, analysis);
            return isDue ? settled(PredictionOutcome.HELD, now) : null;
        }
        if (stuckSince != null) {
            return isPast(stuckSince, STUCK_FOR_GOOD, now) ? explained(analysis.ofSchedulable(), stored, now) : null;
        }
        // Its controller waits for pods to be ready, which is not about scheduling.
        return isDue && !seen.pods().isEmpty() ? settled(PredictionOutcome.HELD, now) : null;
    }

    /** Once a pool has grown to its new limit, nothing shows any more that the limit was raised. */
    private void followPools(ClusterView view, MispredictionAnalysis analysis) {
        if (prediction.verdict() == Verdict.NEVER && !wasLifted && pools != NodeBaseline.pools(view)) {
            pools = NodeBaseline.pools(view);
            wasLifted = analysis.isNoLongerNever();
        }
    }

    /**
     * A waiver explains a difference too: its author knew something that schedlint did not, and no mode acted on the verdict.
     *
     * @param contradiction null where a change explains the difference
     */
    private ResolvedPrediction explained(@Nullable Misprediction contradiction, Workload stored, Instant now) {
        if (contradiction == null || prediction.isWaivedBy(stored)) {
            return settled(PredictionOutcome.OVERTAKEN, now);
        }
        return new ResolvedPrediction(
                now, prediction.version().key(), prediction.verdict(), PredictionOutcome.CONTRADICTED, contradiction);
    }

    private ResolvedPrediction settled(PredictionOutcome outcome, Instant now) {
        return new ResolvedPrediction(now, prediction.version().key(), prediction.verdict(), outcome, null);
    }

    private static boolean isPast(Instant start, Duration time, Instant now) {
        return !now.isBefore(start.plus(time));
    }
}
