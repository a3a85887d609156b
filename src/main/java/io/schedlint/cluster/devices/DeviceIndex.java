package io.schedlint.cluster.devices;

import io.schedlint.cluster.autoscaling.PoolSources;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceSlice;
import io.schedlint.model.device.DeviceTaintRule;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A view's devices and allocations. Each is computed on first use, and again only when its own objects change. */
public final class DeviceIndex {
    public static final Set<Kind> KINDS = Set.of(
            Kind.DEVICE_CLASS,
            Kind.RESOURCE_SLICE,
            Kind.DEVICE_TAINT_RULE,
            Kind.RESOURCE_CLAIM,
            Kind.RESOURCE_CLAIM_TEMPLATE);
    public static final DeviceIndex NONE = new DeviceIndex(() -> DeviceInventory.EMPTY, () -> DeviceAllocations.NONE);

    private final Supplier<DeviceInventory> inventory;
    private final Supplier<DeviceAllocations> allocations;

    private DeviceIndex(Supplier<DeviceInventory> inventory, Supplier<DeviceAllocations> allocations) {
        this.inventory = inventory;
        this.allocations = allocations;
    }

    /** @param objects is retained, so it should hold no other kinds */
    public DeviceIndex after(Set<Kind> changed, PoolSources objects, boolean rulesApply) {
        boolean stands = Stream.of(Kind.DEVICE_CLASS, Kind.RESOURCE_SLICE, Kind.DEVICE_TAINT_RULE)
                .noneMatch(changed::contains);
        Supplier<DeviceInventory> next = stands
                ? inventory
                : new Lazy<>(() -> new DeviceInventory(
                        objects.list(Kind.DEVICE_CLASS, DeviceClass.class),
                        objects.list(Kind.RESOURCE_SLICE, DeviceSlice.class),
                        rulesApply ? objects.list(Kind.DEVICE_TAINT_RULE, DeviceTaintRule.class) : List.of()));
        return stands && !changed.contains(Kind.RESOURCE_CLAIM)
                ? this
                : new DeviceIndex(
                        next,
                        new Lazy<>(() -> new DeviceAllocations(
                                next.get(), objects.list(Kind.RESOURCE_CLAIM, DeviceClaim.class))));
    }

    public DeviceInventory inventory() {
        return inventory.get();
    }

    public DeviceAllocations allocations() {
        return allocations.get();
    }

    /** Evaluating the classes also loads the CEL library, which takes too long to do during an admission review. */
    public void warm() {
        if (this != NONE) {
            allocations();
            inventory().classes().forEach(each -> inventory().matching(each, List.of()));
        }
    }
}
