package io.schedlint.model.workload;

import io.schedlint.model.pod.PodSpec;
import java.util.Map;

/** What the API server answered when a template's pod was sent to it as a dry run. */
public sealed interface DryRunResult {
    /** @param addedLabels those that admission added or changed */
    record Passed(Map<String, String> addedLabels, PodSpec spec) implements DryRunResult {}

    /** @param message the server's own */
    record Refused(Ground ground, String message) implements DryRunResult {}

    enum Ground {
        POD_SECURITY,
        INVALID,
        /** The controller's real pod may get another answer, since its name, user and time differ. */
        OTHER
    }
}
