package io.schedlint.engine.admission;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why the API server would not create a pod. */
public sealed interface Refusal {
    /** Whether it holds whatever else may yet be created. */
    default boolean isLasting() {
        return true;
    }

    /** @param kind PriorityClass or RuntimeClass */
    record MissingClass(Kind kind, String name) implements Refusal {
        @Override
        public boolean isLasting() {
            return false;
        }
    }

    /** @param field {@code priority} or {@code preemptionPolicy}, which the pod states otherwise than its class */
    record PriorityClash(String field, String stated, String className, String expected) implements Refusal {}

    /** @param source the RuntimeClass or Namespace whose node selector has another value for the key */
    record SelectorClash(ObjectKey source, String key, String stated, String expected) implements Refusal {}

    /**
     * @param subject a container's name; empty for the pod as a whole; a claim template's name for {@code storage}
     * @param side requests or limits
     * @param actual null where nothing is stated; for a ratio, the limit
     */
    record OutOfRange(
            String range,
            String subject,
            String resource,
            String side,
            Edge edge,
            Quantity allowed,
            @Nullable Quantity actual)
            implements Refusal {}

    /** @param side requests or limits */
    record Unspecified(String quota, String side, String resource, List<String> containers) implements Refusal {}

    enum Edge {
        MIN,
        MAX,
        RATIO,
        /** The request is above the limit that the range fills in. */
        DEFAULT_LIMIT
    }
}
