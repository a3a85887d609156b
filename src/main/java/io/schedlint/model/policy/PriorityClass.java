package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;

/** @param preemptionPolicy PreemptLowerPriority unless stated */
public record PriorityClass(String name, int value, boolean globalDefault, String preemptionPolicy)
        implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.PRIORITY_CLASS, name);
    }
}
