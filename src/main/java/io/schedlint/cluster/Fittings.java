package io.schedlint.cluster;

import io.schedlint.cluster.devices.Inventory;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceSlice;
import io.schedlint.model.device.Reach;
import io.schedlint.model.storage.CsiNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a node has beside its own object, and another like it would have too: storage drivers and devices. */
public record Fittings(@Nullable CsiNode drivers, List<Device> devices) {
    public static Fittings of(ClusterView view, String node) {
        Inventory inventory = view.devices().inventory();
        return new Fittings(
                view.find(ObjectKey.of(Kind.CSI_NODE, node), CsiNode.class),
                IntStream.of(inventory.on(node)).mapToObj(inventory::device).toList());
    }

    public Fittings plus(List<Device> more) {
        return new Fittings(
                drivers, Stream.concat(devices.stream(), more.stream()).toList());
    }

    /** The devices come in a pool for each driver. */
    public void giveTo(String node, Editor editor) {
        if (drivers != null) {
            editor.put(new CsiNode(node, drivers.attachLimits()));
        }
        Map<String, List<Device>> byDriver = new TreeMap<>();
        for (Device model : devices) {
            List<Device> pool = byDriver.computeIfAbsent(model.id().driver(), unused -> new ArrayList<>());
            pool.add(model.on(node, "device-" + pool.size()));
        }
        byDriver.forEach((driver, pool) ->
                editor.put(new DeviceSlice(node + "-" + driver, driver, node, 1, 1, Reach.of(node), pool)));
    }
}
