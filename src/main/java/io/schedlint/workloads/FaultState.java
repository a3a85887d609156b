package io.schedlint.workloads;

import java.util.Locale;

/** How a fault shows, from the most pressing to the least. */
public enum FaultState {
    PENDING("Pending"),
    NOT_CREATED("Pods not created"),
    ROLLOUT_STUCK("Rollout stuck"),
    CANNOT_COME_BACK("Cannot come back");

    private final String label;

    FaultState(String label) {
        this.label = label;
    }

    /** In kebab case, for programs. */
    public String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** For people. */
    public String label() {
        return label;
    }
}
