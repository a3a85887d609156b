package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;

/**
 * @param reportsCapacity {@code spec.storageCapacity}
 * @param isRequired {@code spec.preventPodSchedulingIfMissing}
 */
public record CsiDriver(String name, boolean reportsCapacity, boolean isRequired) implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.CSI_DRIVER, name);
    }
}
