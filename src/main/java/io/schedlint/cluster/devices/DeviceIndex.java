package io.schedlint.cluster.devices;

import io.schedlint.cluster.Lazy;
import io.schedlint.cluster.growth.Sources;
import io.schedlint.model.Kind;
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
    public static final DeviceIndex NONE = new DeviceIndex(() -> Inventory.EMPTY, () -> Holdings.NONE);

    private final Supplier<Inventory> inventory;
    private final Supplier<Holdings> holdings;

    private DeviceIndex(Supplier<Inventory> inventory, Supplier<Holdings> holdings) {
        this.inventory = inventory;
        this.holdings = holdings;
    }

    /** @param objects is held on to, so it should have no other kinds */
    public DeviceIndex after(Set<Kind> changed, Sources objects, boolean rulesApply) {
        boolean stands = Stream.of(Kind.DEVICE_CLASS, Kind.RESOURCE_SLICE, Kind.DEVICE_TAINT_RULE)
                .noneMatch(changed::contains);
        Supplier<Inventory> next = stands
                ? inventory
                : new Lazy<>(() -> new Inventory(
                        objects.list(Kind.DEVICE_CLASS, DeviceClass.class),
                        objects.list(Kind.RESOURCE_SLICE, DeviceSlice.class),
                        rulesApply ? objects.list(Kind.DEVICE_TAINT_RULE, DeviceTaintRule.class) : List.of()));
        return stands && !changed.contains(Kind.RESOURCE_CLAIM)
                ? this
                : new DeviceIndex(
                        next,
                        new Lazy<>(
                                () -> new Holdings(next.get(), objects.list(Kind.RESOURCE_CLAIM, DeviceClaim.class))));
    }

    public Inventory inventory() {
        return inventory.get();
    }

    public Holdings holdings() {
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
