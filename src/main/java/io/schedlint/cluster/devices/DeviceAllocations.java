package io.schedlint.cluster.devices;

import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which claims hold which devices, and for which pods. */
public final class DeviceAllocations {
    static final DeviceAllocations NONE = new DeviceAllocations(DeviceInventory.EMPTY, List.of());

    private final @Nullable DeviceClaim[] holders;
    private final Map<String, List<DeviceClaim>> byPod = new HashMap<>();

    DeviceAllocations(DeviceInventory inventory, List<DeviceClaim> claims) {
        holders = new DeviceClaim[inventory.size()];
        for (DeviceClaim claim : claims) {
            inventory.numbers(claim).forEach(device -> holders[device] = claim);
            Stream.concat(claim.users().stream(), Stream.of(claim.ownerPod()))
                    .filter(name -> !name.isEmpty())
                    .distinct()
                    .forEach(name -> byPod.computeIfAbsent(
                                    claim.key().namespace() + "/" + name, unused -> new ArrayList<>(1))
                            .add(claim));
        }
    }

    /** Null for a device that is free. */
    public @Nullable DeviceClaim holder(int device) {
        return holders[device];
    }

    /** The claims that were generated or are reserved for the pod. */
    public List<DeviceClaim> of(Pod pod) {
        return byPod.isEmpty() ? List.of() : byPod.getOrDefault(pod.namespace() + "/" + pod.name(), List.of());
    }
}
