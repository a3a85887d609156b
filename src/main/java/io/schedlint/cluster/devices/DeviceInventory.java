package io.schedlint.cluster.devices;

import io.schedlint.model.BoundedCache;
import io.schedlint.model.Effort;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.device.DeviceSelector;
import io.schedlint.model.device.DeviceSlice;
import io.schedlint.model.device.DeviceTaintRule;
import io.schedlint.model.node.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The DeviceClasses, and the devices in each pool's newest ResourceSlices, numbered by pool, slice and position. */
public final class DeviceInventory {
    static final DeviceInventory EMPTY = new DeviceInventory(List.of(), List.of(), List.of());
    private static final int MOST_REMEMBERED_BYTES = 8 << 20;
    private static final int[] NO_DEVICES = {};

    /**
     * A pool that is incomplete or invalid. Its devices are numbered from {@code from} up to {@code to}.
     *
     * @param isInvalid true if it repeats a device name; false if its number of slices is not the declared one
     */
    public record Unsettled(
            String driver, String pool, List<DeviceReach> reaches, int from, int to, boolean isInvalid) {
        public boolean reaches(Node node) {
            return reaches.stream().anyMatch(reach -> reach.includes(node));
        }
    }

    private record Question(String className, List<DeviceSelector> selectors) {}

    private final Map<String, DeviceClass> classes = new TreeMap<>();
    private final Map<String, DeviceClass> byResource = new HashMap<>();
    private final List<Device> devices = new ArrayList<>();
    private final Map<Device.Id, Integer> numbers = new HashMap<>();
    private final Map<String, int[]> local = new HashMap<>();
    private final Map<DeviceReach, int[]> nonLocal = new LinkedHashMap<>();
    private final List<Unsettled> unsettled = new ArrayList<>();
    private final BitSet inUnsettledPool = new BitSet();
    private final BoundedCache<Question, SelectorMatches> answers = new BoundedCache<>(MOST_REMEMBERED_BYTES);
    private final int mostInReach;

    DeviceInventory(List<DeviceClass> allClasses, List<DeviceSlice> slices, List<DeviceTaintRule> rules) {
        Comparator<DeviceClass> byAge =
                Comparator.comparing(each -> Objects.requireNonNullElse(each.created(), Instant.MAX));
        for (DeviceClass each : allClasses) {
            classes.put(each.name(), each);
            byResource.put(DeviceClass.RESOURCE_PREFIX + each.name(), each);
            // The newest wins, then the lowest name.
            byResource.merge(
                    each.extendedResource(), each, (one, other) -> byAge.compare(other, one) > 0 ? other : one);
        }
        slices.stream()
                .collect(Collectors.groupingBy(
                        slice -> slice.driver() + "/" + slice.pool(), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(pool -> add(pool, rules));
        IntStream.range(0, devices.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        number -> devices.get(number).reach(), LinkedHashMap::new, Collectors.toList()))
                .forEach((reach, members) -> {
                    int[] array = members.stream().mapToInt(Integer::intValue).toArray();
                    if (reach.isLocal()) {
                        local.put(reach.nodeName(), array);
                    } else {
                        nonLocal.put(reach, array);
                    }
                });
        mostInReach =
                local.values().stream().mapToInt(array -> array.length).max().orElse(0)
                        + nonLocal.values().stream()
                                .mapToInt(array -> array.length)
                                .sum();
    }

    private void add(List<DeviceSlice> pool, List<DeviceTaintRule> rules) {
        long generation = pool.stream().mapToLong(DeviceSlice::generation).max().orElseThrow();
        List<DeviceSlice> newest =
                pool.stream().filter(slice -> slice.generation() == generation).toList();
        int from = devices.size();
        boolean isInvalid = false;
        for (DeviceSlice slice : newest) {
            Effort.spend((4L + rules.size()) * slice.devices().size());
            for (Device device : slice.devices()) {
                isInvalid |= numbers.put(device.id(), devices.size()) != null;
                devices.add(
                        rules.isEmpty()
                                ? device
                                : device.withTaints(Stream.concat(
                                                device.taints().stream(),
                                                rules.stream()
                                                        .filter(rule -> rule.selects(device.id()))
                                                        .map(DeviceTaintRule::taint))
                                        .toList()));
            }
        }
        DeviceSlice first = newest.get(0);
        if (isInvalid || newest.size() != first.slices()) {
            unsettled.add(new Unsettled(
                    first.driver(),
                    first.pool(),
                    newest.stream().map(DeviceSlice::reach).distinct().toList(),
                    from,
                    devices.size(),
                    isInvalid));
            inUnsettledPool.set(from, devices.size());
        }
    }

    public int size() {
        return devices.size();
    }

    public Device device(int number) {
        return devices.get(number);
    }

    /** The numbers of the devices that a claim holds and that still exist. */
    public IntStream numbers(DeviceClaim claim) {
        DeviceClaim.Allocation allocation = claim.allocation();
        return allocation == null
                ? IntStream.empty()
                : allocation.devices().stream()
                        .mapToInt(id -> numbers.getOrDefault(id, -1))
                        .filter(number -> number >= 0);
    }

    /** The devices that are local to the node. The array must not be changed. */
    public int[] on(String node) {
        return local.getOrDefault(node, NO_DEVICES);
    }

    /** The devices that are not local to a node, grouped by where they can be used. */
    public Map<DeviceReach, int[]> nonLocal() {
        return nonLocal;
    }

    /** An upper bound on the number of devices that one node can use. */
    public int mostInReach() {
        return mostInReach;
    }

    public List<Unsettled> unsettled() {
        return unsettled;
    }

    public boolean isUnsettled(int device) {
        return inUnsettledPool.get(device);
    }

    /** In the order of their names. */
    public Collection<DeviceClass> classes() {
        return classes.values();
    }

    public @Nullable DeviceClass classNamed(String name) {
        return classes.get(name);
    }

    /** The DeviceClass that provides an extended resource, in the versions that support this. */
    public @Nullable DeviceClass classFor(String resource) {
        return byResource.get(resource);
    }

    /** Evaluates the class's selectors, and then the request's. */
    public SelectorMatches matching(DeviceClass deviceClass, List<DeviceSelector> selectors) {
        Question question = new Question(deviceClass.name(), selectors);
        SelectorMatches known = answers.get(question);
        if (known == null) {
            known = selectors.isEmpty()
                    ? new SelectorMatches(this, null, deviceClass.selectors())
                    : new SelectorMatches(this, matching(deviceClass, List.of()), selectors);
            long text = selectors.stream()
                    .mapToLong(selector -> 64 + selector.text().length())
                    .sum();
            answers.put(question, known, 512 + text + size() / 2);
        }
        return known;
    }
}
