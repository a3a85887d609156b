package io.schedlint.cluster;

import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.model.Kind;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.device.DeviceSlice;
import io.schedlint.model.node.Node;
import io.schedlint.model.storage.CsiNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A simulated new node, copied from an existing one.
 *
 * @param model the name of the node whose CSI drivers and devices it copies; empty for none
 */
public record NodeCopy(Node node, String model) {
    /** A copy of the node as it was when new: with a unique name, uncordoned and healthy. */
    public static NodeCopy of(ClusterView view, Node model, String wantedName) {
        String name = wantedName;
        while (view.nodes().number(name) >= 0) {
            name += "-2";
        }
        return named(healthy(view, model), name);
    }

    /** A copy of the node as it is now, under another name. */
    public static NodeCopy named(Node model, String name) {
        Map<String, String> labels = new HashMap<>(model.labels());
        String hostname = labels.getOrDefault(Labels.HOSTNAME, model.name());
        // Drivers of local volumes have keys of their own for the node's name.
        for (Map.Entry<String, String> label : labels.entrySet()) {
            boolean isName =
                    label.getValue().equals(hostname) || label.getValue().equals(model.name());
            if (isName && !Labels.POOL_KEYS.contains(label.getKey())) {
                label.setValue(name);
            }
        }
        labels.put(Labels.HOSTNAME, name);
        return new NodeCopy(model.withLabels(name, Map.copyOf(labels)), model.name());
    }

    /** With a value of the topology key that no other node has, if it has the key at all. */
    public NodeCopy inOwnDomain(String topologyKey) {
        Map<String, String> labels = new HashMap<>(node.labels());
        labels.replace(topologyKey, node.name());
        return new NodeCopy(node.withLabels(node.name(), labels), model);
    }

    public static Node healthy(ClusterView view, Node node) {
        return node.withTaints(
                        node.taints().stream()
                                .filter(taint -> !view.passes(taint))
                                .toList(),
                        false)
                .withAllocatable(node.allocatable().max(node.devices()));
    }

    /** Adds the node with its storage drivers and devices, and no pod. */
    public void register(ClusterView view, ViewEditor editor) {
        editor.put(node);
        registerDrivers(view, List.of(), editor);
    }

    /** Adds its CSINode, and a ResourceSlice for each driver of its devices. */
    public void registerDrivers(ClusterView view, List<Device> moreDevices, ViewEditor editor) {
        String name = node.name();
        CsiNode drivers = view.find(ObjectKey.of(Kind.CSI_NODE, model), CsiNode.class);
        if (drivers != null) {
            editor.put(new CsiNode(name, drivers.attachLimits()));
        }
        DeviceInventory inventory = view.devices().inventory();
        Map<String, List<Device>> byDriver = new TreeMap<>();
        Stream.concat(IntStream.of(inventory.on(model)).mapToObj(inventory::device), moreDevices.stream())
                .forEach(device -> {
                    List<Device> pool = byDriver.computeIfAbsent(device.id().driver(), unused -> new ArrayList<>());
                    pool.add(device.on(name, "device-" + pool.size()));
                });
        byDriver.forEach((driver, pool) ->
                editor.put(new DeviceSlice(name + "-" + driver, driver, name, 1, 1, DeviceReach.of(name), pool)));
    }
}
