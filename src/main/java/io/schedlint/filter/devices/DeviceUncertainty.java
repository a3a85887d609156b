package io.schedlint.filter.devices;

import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.device.DeviceSelector;

/** Why it is not known whether a pod gets the devices that it claims. */
public sealed interface DeviceUncertainty {
    /** The claim's index, as in {@link PodDeviceClaim}. */
    int index();

    /** False if it is only about devices that the pod may do without. */
    default boolean holdsIfPlaced() {
        return true;
    }

    /** This version needs a feature gate, and no DeviceClass shows that it is on. */
    record AllocationMayBeOff(int index, KubernetesVersion version) implements DeviceUncertainty {}

    /** The pod has a nodeName. */
    record SchedulerSkipped(int index) implements DeviceUncertainty {}

    /** An entry of {@code resourceClaims} names neither a claim nor a template. */
    record NoSource(int index, String entry) implements DeviceUncertainty {}

    record TooManyRequests(int index, int limit) implements DeviceUncertainty {}

    record UnmodelledRequest(int index, DeviceClaim claim, DeviceRequest request) implements DeviceUncertainty {}

    /** @param owner the DeviceClass or the claim that has the selector */
    record SelectorNotEvaluated(int index, ObjectKey owner, DeviceSelector.Result result)
            implements DeviceUncertainty {}

    record UnmodelledDevice(int index, Device device) implements DeviceUncertainty {
        @Override
        public boolean holdsIfPlaced() {
            return false;
        }
    }
}
