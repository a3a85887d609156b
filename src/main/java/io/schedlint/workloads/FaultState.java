package io.schedlint.workloads;

import java.util.Locale;

/** The ways in which a fault shows in the cluster, from the most urgent to the least. */
public enum FaultState {
    PENDING("Pending"),
    NOT_CREATED("Pods not created"),
    ROLLOUT_STUCK("Rollout stuck"),
    CANNOT_COME_BACK("Stuck if restarted"),
    /** Kueue will admit it when other workloads finish, so nobody needs to act. */
    QUEUED("Waiting its turn");

    private final String label;

    FaultState(String label) {
        this.label = label;
    }

    /** The name in kebab case, for machine-readable output. */
    public String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The name to show to people. */
    public String label() {
        return label;
    }
}
