package io.schedlint.kube.cel;

import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceSelector;

/** A device selector in CEL. It is compiled on first use, once for all objects with the same expression. */
public record CelSelector(String text) implements DeviceSelector {
    @Override
    public Result test(Device device) {
        return Program.of(text).test(device);
    }

    @Override
    public DeviceSelector rewritten(String other) {
        return new CelSelector(other);
    }
}
