package io.schedlint.audit;

import java.util.Locale;

/** How a fault shows, from the most pressing to the least. */
public enum State {
    PENDING("Pending"),
    NOT_CREATED("Pods not created"),
    ROLLOUT_STUCK("Rollout stuck"),
    CANNOT_COME_BACK("Cannot come back");

    private final String label;

    State(String label) {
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
