package io.schedlint.model.result;

/** How bad a judgement must be for a command to fail. */
public enum Threshold {
    NEVER(Verdict.NEVER),
    /** Like {@link #WAITS}, except for a routine wait, such as one for an autoscaler's node. */
    STUCK(Verdict.WAITS),
    WAITS(Verdict.WAITS),
    UNKNOWN(Verdict.UNKNOWN);

    private final Verdict mildest;

    Threshold(Verdict mildest) {
        this.mildest = mildest;
    }

    /** Waived findings do not count. */
    public boolean isReachedBy(Judgement judgement) {
        return isReachedBy(judgement.effectiveVerdict()) && !(this == STUCK && judgement.waitsRoutinely());
    }

    /** For an outcome that is not a routine wait, such as a drain that a PodDisruptionBudget blocks. */
    public boolean isReachedBy(Verdict verdict) {
        return verdict.isAtLeast(mildest);
    }
}
