package io.schedlint.filter.devices;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.HealthyNodes;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.Lazy;
import io.schedlint.model.Resources;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.node.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The devices that each node has for a pod's claims if none is in use, and those that it may still publish. */
public final class DevicesByNode {
    /** How long after its DeviceClass is created a driver may still be starting. */
    private static final Duration DRIVER_START = Duration.ofHours(1);

    private record Group(NodeSet nodes, int[] devices) {}

    private final ClusterView view;
    private final DeviceInventory inventory;
    private final List<PodDeviceClaim> needs;
    private final List<DeviceRequestOption> choices;
    private final AvailableDevices stock;
    private final List<Group> nonLocal = new ArrayList<>();
    private final Lazy<Map<List<Object>, Integer>> fullest = new Lazy<>(this::findFullest);
    private final Lazy<List<DeviceInventory.Unsettled>> unsettled = new Lazy<>(this::findUnsettled);
    private final Lazy<Boolean> awaitsDriver = new Lazy<>(this::hasNewEmptyClass);

    DevicesByNode(ClusterView view, List<PodDeviceClaim> needs) {
        this.view = view;
        this.needs = needs;
        inventory = view.devices().inventory();
        choices = new ArrayList<>();
        needs.forEach(need -> need.requests().forEach(choices::addAll));
        stock = new AvailableDevices(view, inventory, true, unused -> false);
        if (choices.stream()
                .anyMatch(choice ->
                        !choice.matches().isLocal() || choice.matches().failsOnAny())) {
            inventory.nonLocal().forEach((reach, devices) -> {
                if (IntStream.of(devices).anyMatch(this::bearsOnPod)) {
                    nonLocal.add(new Group(view.nodes().matchingAny(reach.terms()), devices));
                }
            });
        }
    }

    /** The node's devices, in order. They include every device that some request matches or fails on. */
    public int[] devicesOn(int node) {
        int[] devices = inventory.on(view.nodes().node(node).name());
        for (Group group : nonLocal) {
            Effort.spend(1);
            if (group.nodes.contains(node)) {
                devices = IntStream.concat(IntStream.of(devices), IntStream.of(group.devices))
                        .sorted()
                        .toArray();
            }
        }
        return devices;
    }

    /** No claim is generated for an extended resource on a node that advertises the resource itself. */
    public List<PodDeviceClaim> needsOn(int node) {
        return needs.isEmpty() || needs.get(needs.size() - 1).index() >= 0
                ? needs
                : needs.stream()
                        .filter(need -> need.index() >= 0
                                || view.nodes().allocatable(need.resource()).get(node) <= 0)
                        .toList();
    }

    public boolean fits(int node) {
        return fits(needsOn(node), node);
    }

    public boolean fits(List<PodDeviceClaim> some, int node) {
        Allocator.Result result = Allocator.allocate(stock, some, view.nodes().node(node), devicesOn(node), false);
        return result.picks() != null || result.gaveUp();
    }

    /** An upper bound on how many pods the nodes' devices can serve, ignoring shared claims. */
    public long room(NodeSet nodes) {
        long sum = nodes.stream()
                .mapToLong(node -> DeviceBound.of(stock, own(needsOn(node)), devicesOn(node), true))
                .sum();
        return Math.min(sum, inAll(stock));
    }

    /** Of some nodes, those that come closest to having the devices. */
    public NodeSet likeliest(NodeSet nodes) {
        NodeSet fitting = nodes.where(this::fits);
        return !fitting.isEmpty()
                ? fitting
                : having(
                                nodes,
                                choices.stream()
                                        .map(DeviceRequestOption::matches)
                                        .toList())
                        .orElse(having(
                                        nodes,
                                        choices.stream()
                                                .map(choice -> inventory.matching(choice.deviceClass(), List.of()))
                                                .toList())
                                .orElse(nodes));
    }

    /** Whether no device that may serve the pod can be used from two nodes. */
    public boolean isLocal() {
        return nonLocal.isEmpty()
                && unsettled.get().stream()
                        .flatMap(pool -> pool.reaches().stream())
                        .allMatch(DeviceReach::isLocal);
    }

    /** An incomplete or invalid pool that the node can use, and that may have more devices than it shows. */
    public DeviceInventory.@Nullable Unsettled unsettledOn(int node) {
        Effort.spend(unsettled.get().size());
        return unsettled.get().stream()
                .filter(pool -> pool.reaches(view.nodes().node(node)))
                .findFirst()
                .orElse(null);
    }

    /** A node of the same instance type that publishes more devices, enough for the pod; -1 if there is none. */
    public int peerWithMoreDevices(int node) {
        Node own = view.nodes().node(node);
        int twin =
                own.labels().containsKey(Labels.INSTANCE_TYPE) ? fullest.get().getOrDefault(make(own), -1) : -1;
        return twin >= 0 && count(twin) > count(node) && fits(needsOn(node), twin) ? twin : -1;
    }

    /** A GPU node that publishes no devices, nor does any like it. The kubelet removes a stopped driver's slices. */
    public boolean isGpuNodeWithoutSlices(int node) {
        Node own = view.nodes().node(node);
        return count(node) == 0
                && !own.devices().has(Resources.NVIDIA_GPU)
                && HealthyNodes.showsGpu(own)
                && !fullest.get().containsKey(make(own));
    }

    /** An upper bound on how many pods can use the devices that the node may still publish. */
    long awaited(int node) {
        if (awaitsDriver.get() || unsettledOn(node) != null || isGpuNodeWithoutSlices(node)) {
            return DeviceBound.UNLIMITED;
        }
        int twin = peerWithMoreDevices(node);
        return twin < 0 ? 0 : DeviceBound.of(stock, own(needsOn(node)), devicesOn(twin), true);
    }

    /** The cluster-wide upper bound, which matters only if nodes share devices. */
    long inAll(AvailableDevices from) {
        List<PodDeviceClaim> own = needs.stream()
                .filter(need -> !need.isShared() && need.index() >= 0)
                .toList();
        return nonLocal.isEmpty()
                ? DeviceBound.UNLIMITED
                : DeviceBound.of(from, own, IntStream.range(0, inventory.size()).toArray(), false);
    }

    static List<PodDeviceClaim> own(List<PodDeviceClaim> some) {
        return some.size() == 1 && !some.get(0).isShared()
                ? some
                : some.stream().filter(need -> !need.isShared()).toList();
    }

    private NodeSet having(NodeSet nodes, List<SelectorMatches> any) {
        return nodes.where(node -> IntStream.of(devicesOn(node))
                .anyMatch(device -> any.stream().anyMatch(matches -> matches.mayHave(device))));
    }

    private boolean bearsOnPod(int device) {
        Effort.spend(1);
        return choices.stream()
                .anyMatch(choice ->
                        choice.matches().mayHave(device) || choice.matches().failsOn(device));
    }

    private boolean hasNewEmptyClass() {
        return choices.stream()
                .map(DeviceRequestOption::deviceClass)
                .anyMatch(each -> inventory.matching(each, List.of()).isEmpty()
                        && (each.created() == null
                                || view.moment().isSurelyBefore(each.created().plus(DRIVER_START))));
    }

    private List<DeviceInventory.Unsettled> findUnsettled() {
        return inventory.unsettled().stream()
                .filter(pool -> pool.from() == pool.to()
                        || choices.stream()
                                .anyMatch(choice -> IntStream.range(pool.from(), pool.to())
                                        .anyMatch(inventory.matching(choice.deviceClass(), List.of())::mayHave)))
                .toList();
    }

    private Map<List<Object>, Integer> findFullest() {
        Map<List<Object>, Integer> byMake = new HashMap<>();
        view.nodes().label(Labels.INSTANCE_TYPE).labelled().where(node -> count(node) > 0).stream()
                .forEach(node -> byMake.merge(
                        make(view.nodes().node(node)), node, (one, other) -> count(other) > count(one) ? other : one));
        return byMake;
    }

    /** Some distributions give all nodes one instance type. */
    private static List<Object> make(Node node) {
        return List.of(
                node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""),
                node.allocatable().count(Resources.CPU));
    }

    private int count(int node) {
        return inventory.on(view.nodes().node(node).name()).length;
    }
}
