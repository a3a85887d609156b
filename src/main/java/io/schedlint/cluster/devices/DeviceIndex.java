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

/** A view's devices and claims. Each half is worked out on first use, and again only once its own objects change. */
public final class DeviceIndex {
    public static final Set<Kind> KINDS = Set.of(
            Kind.DEVICE_CLASS,
            Kind.RESOURCE_SLICE,
            Kind.DEVICE_TAINT_RULE,
            Kind.RESOURCE_CLAIM,
            Kind.RESOURCE_CLAIM_TEMPLATE);
    public static final DeviceIndex NONE = new DeviceIndex(() -> DeviceInventory.EMPTY, () -> DeviceAllocations.NONE);

    private final Supplier<DeviceInventory> inventory;
    private final Supplier<DeviceAllocations> holdings;

    private DeviceIndex(Supplier<DeviceInventory> inventory, Supplier<DeviceAllocations> holdings) {
        this.inventory = inventory;
        this.holdings = holdings;
    }

    /** @param objects is held on to, so it should have no other kinds */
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

    public DeviceAllocations holdings() {
        return holdings.get();
    }

    /** Trying the classes also loads the language of selectors, for which no review has the time. */
    public void warm() {
        if (this != NONE) {
            holdings();
            inventory().classes().forEach(each -> inventory().matching(each, List.of()));
        }
    }
}
