package io.schedlint.model.device;

import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Toleration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@code exactly}, or one alternative of a {@code firstAvailable}.
 *
 * @param name for an alternative, as in {@code gpu/best}
 * @param count {@link #ALL} for every device that matches
 * @param isAdmin {@code adminAccess}: it can get devices that are in use, and does not reserve them
 * @param unmodelled ends the sentence "the request ..."; empty where all of it is understood
 */
public record DeviceRequest(
        String name,
        String className,
        List<DeviceSelector> selectors,
        int count,
        boolean isAdmin,
        List<Toleration> tolerations,
        String unmodelled) {
    public static final int ALL = 0;

    public boolean wantsAll() {
        return count == ALL;
    }

    public @Nullable Taint barrier(Device device) {
        return device.taints().stream()
                .filter(taint ->
                        taint.blocks() && tolerations.stream().noneMatch(toleration -> toleration.tolerates(taint)))
                .findFirst()
                .orElse(null);
    }

    public DeviceRequest withClass(String other) {
        return new DeviceRequest(name, other, selectors, count, isAdmin, tolerations, unmodelled);
    }

    public DeviceRequest withSelectors(List<DeviceSelector> others) {
        return new DeviceRequest(name, className, others, count, isAdmin, tolerations, unmodelled);
    }

    public DeviceRequest withCount(int other) {
        return new DeviceRequest(name, className, selectors, other, isAdmin, tolerations, unmodelled);
    }

    public DeviceRequest withTolerations(List<Toleration> others) {
        return new DeviceRequest(name, className, selectors, count, isAdmin, others, unmodelled);
    }
}
