package io.schedlint.filter.devices;

import io.schedlint.model.device.DeviceClaim;
import java.util.List;
import java.util.stream.Stream;

/**
 * One claim of a pod.
 *
 * @param index in {@code resourceClaims}; -1 for the claim that the scheduler makes for an extended resource
 * @param claim the ResourceClaimTemplate, if each pod gets its own claim
 * @param requests each as its alternatives; none where a class is missing
 */
public record PodDeviceClaim(int index, DeviceClaim claim, List<List<DeviceRequestOption>> requests) {
    public boolean isShared() {
        return !claim.isTemplate();
    }

    /** Empty for a claim that the pod names. */
    public String resource() {
        return index < 0 ? claim.key().name() : "";
    }

    public Stream<DeviceRequestOption> choices() {
        return requests.stream().flatMap(List::stream);
    }
}
