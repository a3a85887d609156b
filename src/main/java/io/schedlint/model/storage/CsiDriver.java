package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;

/**
 * @param reportsCapacity {@code spec.storageCapacity}
 * @param isRequired {@code spec.preventPodSchedulingIfMissing}
 * @param isBeingInstalled whether the release under review brings it, so that no node can have registered it yet
 */
public record CsiDriver(String name, boolean reportsCapacity, boolean isRequired, boolean isBeingInstalled)
        implements ClusterObject {
    public CsiDriver(String name, boolean reportsCapacity, boolean isRequired) {
        this(name, reportsCapacity, isRequired, false);
    }

    public CsiDriver beingInstalled() {
        return new CsiDriver(name, reportsCapacity, isRequired, true);
    }

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.CSI_DRIVER, name);
    }
}
