package io.schedlint.filter.devices;

import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceRequest;

/** One request, or one of its alternatives, with the devices that it selects. */
public record DeviceRequestOption(DeviceRequest request, DeviceClass deviceClass, SelectorMatches matches) {
    /** The fewest devices that it takes. */
    int least() {
        return Math.max(1, request.count());
    }
}
