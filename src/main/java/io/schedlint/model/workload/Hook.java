package io.schedlint.model.workload;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** When Helm creates an object, by its {@code helm.sh/hook} annotations. */
public record Hook(Phase phase, int weight) {
    public static final Hook NONE = new Hook(Phase.RELEASE, 0);

    public enum Phase {
        /** Helm waits for each of these hooks to finish before it creates the rest. */
        BEFORE_INSTALL,
        /** Helm waits for these too, but the objects of the previous install already exist. */
        BEFORE_UPGRADE,
        RELEASE,
        AFTER,
        /** Tests, and the hooks of a delete or a rollback. */
        APART
    }

    public static Hook of(String events, String weight) {
        Set<String> names = Stream.of(events.split(",")).map(String::strip).collect(Collectors.toSet());
        Phase phase = events.isBlank()
                ? Phase.RELEASE
                : names.contains("pre-install")
                        ? Phase.BEFORE_INSTALL
                        : names.contains("post-install") || names.contains("post-upgrade")
                                ? Phase.AFTER
                                : names.contains("pre-upgrade") ? Phase.BEFORE_UPGRADE : Phase.APART;
        return new Hook(phase, weight.matches("[+-]?\\d{1,9}") ? Integer.parseInt(weight) : 0);
    }

    /** Whether it exists when a pre-install hook runs. At equal weight, Helm creates ServiceAccounts and PVCs first. */
    public boolean precedes(Hook other) {
        return phase == Phase.BEFORE_INSTALL && weight <= other.weight;
    }
}
