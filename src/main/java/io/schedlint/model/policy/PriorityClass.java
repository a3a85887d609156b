package io.schedlint.model.policy;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.Map;

/** @param preemptionPolicy PreemptLowerPriority unless stated */
public record PriorityClass(String name, int value, boolean globalDefault, String preemptionPolicy)
        implements ClusterObject {
    public static final String PREEMPTS = "PreemptLowerPriority";
    /** What a pod without a PriorityClass gets, unless there is a global default. */
    public static final PriorityClass NONE = new PriorityClass("", 0, false, PREEMPTS);

    public static final Map<String, PriorityClass> BUILT_IN = Map.of(
            "system-cluster-critical",
            new PriorityClass("system-cluster-critical", 2_000_000_000, false, PREEMPTS),
            "system-node-critical",
            new PriorityClass("system-node-critical", 2_000_001_000, false, PREEMPTS));

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.PRIORITY_CLASS, name);
    }
}
