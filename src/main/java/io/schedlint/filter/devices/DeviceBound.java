package io.schedlint.filter.devices;

import io.schedlint.model.Effort;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceNeeds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An upper bound on how many pods some devices can serve, found by counting. A trial allocation would prove nothing
 * about replicas, because the scheduler never reallocates an earlier pod's devices. Six devices, three on each NUMA
 * node, serve three pods that need 2, or two under {@code matchAttribute: numa}.
 */
final class DeviceBound {
    static final long UNLIMITED = Integer.MAX_VALUE;

    private DeviceBound() {}

    /** @param isOneNode whether the devices are one node's, so that only one pod can request all of them */
    static long of(AvailableDevices stock, List<PodDeviceClaim> needs, int[] devices, boolean isOneNode) {
        List<List<DeviceRequestOption>> requests = needs.size() == 1
                ? needs.get(0).requests()
                : needs.stream().flatMap(need -> need.requests().stream()).toList();
        long pods = together(stock, requests, devices, isOneNode);
        for (PodDeviceClaim need : needs) {
            for (DeviceNeeds.Constraint constraint : need.claim().needs().constraints()) {
                if (pods > 0 && !constraint.isDistinct()) {
                    pods = Math.min(pods, alike(stock, need, constraint, devices, isOneNode));
                }
            }
        }
        return pods;
    }

    private static long alike(
            AvailableDevices stock,
            PodDeviceClaim need,
            DeviceNeeds.Constraint constraint,
            int[] devices,
            boolean isOneNode) {
        List<List<DeviceRequestOption>> bound = need.requests().stream()
                .filter(choices -> choices.stream().allMatch(choice -> constraint.binds(choice.request())))
                .toList();
        Map<Object, IntStream.Builder> groups = new HashMap<>();
        for (int device : devices) {
            Object value = stock.inventory().device(device).attributes().get(constraint.attribute());
            if (value != null) {
                groups.computeIfAbsent(value, unused -> IntStream.builder()).add(device);
            }
        }
        return bound.isEmpty() || groups.containsKey(Device.Opaque.VALUE)
                ? UNLIMITED
                : groups.values().stream()
                        .mapToLong(group -> together(stock, bound, group.build().toArray(), isOneNode))
                        .sum();
    }

    private static long together(
            AvailableDevices stock, List<List<DeviceRequestOption>> requests, int[] devices, boolean isOneNode) {
        long pods = UNLIMITED;
        List<DeviceRequestOption> taking = new ArrayList<>();
        long each = 0;
        for (List<DeviceRequestOption> choices : requests) {
            long served = 0;
            int least = Integer.MAX_VALUE;
            for (DeviceRequestOption choice : choices) {
                served += alone(stock, choice, devices, isOneNode);
                least = Math.min(least, choice.least());
            }
            if (served == 0) {
                return 0;
            }
            if (served < UNLIMITED) {
                pods = Math.min(pods, served);
                taking.addAll(choices);
                each += least;
            }
        }
        if (taking.size() < 2) {
            return pods;
        }
        long offered = IntStream.of(devices)
                .filter(device -> taking.stream().anyMatch(choice -> stock.offers(choice, device)))
                .count();
        return Math.min(pods, offered / each);
    }

    private static long alone(AvailableDevices stock, DeviceRequestOption choice, int[] devices, boolean isOneNode) {
        Effort.spend(1 + devices.length / 4);
        int offered = 0;
        for (int device : devices) {
            if (stock.offers(choice, device)) {
                if (stock.isDivisible(device)) {
                    return UNLIMITED;
                }
                offered++;
            }
        }
        long pods = offered / choice.least();
        return pods > 0 && choice.request().isAdmin()
                ? UNLIMITED
                : choice.request().wantsAll() && isOneNode ? Math.min(1, pods) : pods;
    }
}
