package io.schedlint.model.device;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Taint;

/** @param selector an empty part of it matches every device */
public record DeviceTaintRule(String name, Device.Id selector, Taint taint) implements ClusterObject {
    @Override
    public ObjectKey key() {
        return ObjectKey.of(Kind.DEVICE_TAINT_RULE, name);
    }

    public boolean selects(Device.Id device) {
        return accepts(selector.driver(), device.driver())
                && accepts(selector.pool(), device.pool())
                && accepts(selector.name(), device.name());
    }

    private static boolean accepts(String wanted, String actual) {
        return wanted.isEmpty() || wanted.equals(actual);
    }
}
