package io.schedlint.model.device;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param extendedResource {@code spec.extendedResourceName}; empty for none
 * @param created null where the document has no timestamp
 */
public record DeviceClass(
        String name,
        List<DeviceSelector> selectors,
        String extendedResource,
        @Nullable Instant created) implements ClusterObject {
    /** This prefix and the class's name form the extended resource that every DeviceClass provides. */
    public static final String RESOURCE_PREFIX = "deviceclass.resource.kubernetes.io/";

    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.DEVICE_CLASS, name);
    }
}
