package io.schedlint.model.storage;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import org.jspecify.annotations.Nullable;

/**
 * A CSIStorageCapacity.
 *
 * @param nodeTopology null selects no node
 * @param largestVolume {@code maximumVolumeSize}, else {@code capacity}, else zero
 */
public record StorageCapacity(
        ObjectKey key, String className, @Nullable LabelSelector nodeTopology, Quantity largestVolume)
        implements ClusterObject {}
