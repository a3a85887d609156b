package io.schedlint.kube.cel;

import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceSelector;

/** A selector in the Common Expression Language. It is compiled on first use, once for all objects that have its text. */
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
