package io.schedlint.model.device;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.util.List;

/**
 * A ResourceSlice: some or all of the devices of one pool.
 *
 * @param generation only the slices of a pool's highest generation are used
 * @param slices how many slices the pool has in this generation
 */
public record DeviceSlice(
        String name, String driver, String pool, long generation, long slices, DeviceReach reach, List<Device> devices)
        implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.RESOURCE_SLICE, name);
    }
}
