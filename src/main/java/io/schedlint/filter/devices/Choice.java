package io.schedlint.filter.devices;

import io.schedlint.cluster.devices.Matches;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceRequest;

/** One request, or one of its alternatives, with the devices that it selects. */
public record Choice(DeviceRequest request, DeviceClass deviceClass, Matches matches) {
    /** The fewest devices that it takes. */
    int least() {
        return Math.max(1, request.count());
    }
}
