package io.schedlint.capacity;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Quantity;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.node.Taint;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Counts the devices of one DeviceClass. A device that several classes select counts in each.
 *
 * @param nodes how many nodes have local devices of this class
 * @param taken how many are allocated to a claim, in whole or in part
 * @param free how many are neither allocated nor tainted, nor on a node that is cordoned, not ready or gone
 * @param mostFreeOnOneNode the largest count that a claim could get now
 * @param isExact false if some devices are partitions or divisible, or if a selector could not be evaluated
 */
public record DeviceCapacity(
        String deviceClass, int total, int nodes, int taken, int free, int mostFreeOnOneNode, boolean isExact) {
    /** Returns one entry for each DeviceClass, sorted by name. */
    public static List<DeviceCapacity> of(ClusterView view) {
        return view.devices().inventory().classes().stream()
                .map(each -> of(view, each))
                .toList();
    }

    public Usage usage() {
        return new Usage("devices", Quantity.of(total), Quantity.of(taken), Quantity.of(free), null);
    }

    private static DeviceCapacity of(ClusterView view, DeviceClass deviceClass) {
        DeviceInventory inventory = view.devices().inventory();
        SelectorMatches matches = inventory.matching(deviceClass, List.of());
        int[] all = matches.possible().toArray();
        IntPredicate isTaken = number -> view.devices().allocations().holder(number) != null;
        List<Device> free = IntStream.of(all)
                .filter(isTaken.negate())
                .mapToObj(inventory::device)
                .filter(device -> isOpen(view, device))
                .toList();
        Map<DeviceReach, Long> byReach =
                free.stream().collect(Collectors.groupingBy(Device::reach, Collectors.counting()));
        return new DeviceCapacity(
                deviceClass.name(),
                all.length,
                (int) IntStream.of(all)
                        .mapToObj(number -> inventory.device(number).reach())
                        .filter(DeviceReach::isLocal)
                        .distinct()
                        .count(),
                (int) IntStream.of(all).filter(isTaken).count(),
                free.size(),
                byReach.values().stream().mapToInt(Long::intValue).max().orElse(0),
                matches.uncertainty() == null && matches.firstUnmodelled() < 0);
    }

    private static boolean isOpen(ClusterView view, Device device) {
        if (view.has(Behaviour.DEVICES_HAVE_TAINTS) && device.taints().stream().anyMatch(Taint::blocks)) {
            return false;
        }
        int number = view.nodes().number(device.reach().nodeName());
        if (number < 0) {
            return !device.reach().isLocal();
        }
        return PoolCapacity.isAvailable(view, view.nodes().node(number));
    }
}
