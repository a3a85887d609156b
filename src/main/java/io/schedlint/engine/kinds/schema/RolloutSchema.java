package io.schedlint.engine.kinds.schema;

import io.schedlint.model.Requirement;
import io.schedlint.model.workload.Fields;
import io.schedlint.model.workload.Strategy;
import org.jspecify.annotations.Nullable;

/** Implemented by the schemas of the kinds that replace their pods when the template changes. */
public interface RolloutSchema {
    RolloutSchema NONE = document -> Strategy.NONE;

    static RolloutSchema of(KindSchema schema) {
        return schema instanceof RolloutSchema rollout ? rollout : NONE;
    }

    Strategy strategy(Fields document);

    /** Whether the API server accepts the strategy. */
    default boolean isValid(Strategy strategy, Fields document) {
        return true;
    }

    /** The label that the controller gives to pods of the stored template; null if the document does not say. */
    default @Nullable Requirement revisionLabel(Fields document) {
        return null;
    }

    default boolean isMidRollout(Fields document) {
        return false;
    }
}
