package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.Map;

/** @param attachLimits {@code allocatable.count} of each driver on the node; the greatest number where it states none */
public record CsiNode(String name, Map<String, Integer> attachLimits) implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.CSI_NODE, name);
    }
}
