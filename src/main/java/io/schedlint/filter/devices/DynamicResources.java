package io.schedlint.filter.devices;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceNeeds;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.ClaimRefusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks {@code resourceClaims}, and the extended resources that a DeviceClass provides. A claim in use ties the pod to
 * its nodes, and all other claims must be allocated together. Devices are tracked by {@link #bind} and {@link
 * #release}, not {@link #count}, because the scheduler does not preempt pods for devices. On the idle view, missing
 * objects may still appear and device taints are ignored.
 */
public final class DynamicResources implements Filter {
    private final ClusterView view;
    private final PodDeviceClaims needs;
    private final SimulatedAllocations simulated;
    private final Lazy<DevicesByNode> byNode;
    private final Lazy<AvailableDevices> stock;
    private final boolean mayFail;
    private final Lazy<Allocator.@Nullable Result[]> results;
    private @Nullable List<PodDeviceClaim> inUse;

    public DynamicResources(ClusterView view, Pod pod) {
        this.view = view;
        needs = PodDeviceClaims.of(view, pod);
        simulated = new SimulatedAllocations(view);
        byNode = new Lazy<>(() -> new DevicesByNode(view, needs.all()));
        stock = new Lazy<>(
                () -> new AvailableDevices(view, view.devices().inventory(), view.isIdle(), simulated::isTaken));
        results = new Lazy<>(() -> new Allocator.Result[view.nodes().size()]);
        mayFail = isActive() && needs.all().stream().anyMatch(this::mayFail);
    }

    /** Whether devices affect where the pod can go. */
    public boolean isActive() {
        return !needs.all().isEmpty() || !needs.obstacles().isEmpty();
    }

    public PodDeviceClaims needs() {
        return needs;
    }

    public SimulatedAllocations ledger() {
        return simulated;
    }

    public DevicesByNode byNode() {
        return byNode.get();
    }

    @Override
    public @Nullable String refusal() {
        if (view.isIdle() || needs == PodDeviceClaims.NONE) {
            return null;
        }
        if (needs.obstacles().isEmpty()) {
            return crowded() == null ? null : "resourceclaim in use";
        }
        PodDeviceClaims.Obstacle first = needs.obstacles().stream()
                .min(Comparator.comparing(each -> each.request() != null))
                .orElseThrow();
        return schedulerMessage(first);
    }

    /** The text that replaces the node counts in the scheduler's message. */
    public static String schedulerMessage(PodDeviceClaims.Obstacle obstacle) {
        String claim = obstacle.key().kind().title() + " " + obstacle.key().name();
        return switch (obstacle.type()) {
            case CLASS_MISSING -> {
                DeviceRequest request = Objects.requireNonNull(obstacle.request());
                yield "request %s: device class %s does not exist".formatted(request.name(), request.className());
            }
            case CLAIM_MISSING ->
                claim + " does not exist in namespace " + obstacle.key().namespace();
            case CLAIM_DELETING -> claim + " is being deleted";
            case CLAIM_REFUSED -> {
                ClaimRefusal quota = Objects.requireNonNull(
                        Objects.requireNonNull(obstacle.claim()).refusal());
                yield "%s is not created: ResourceQuota %s allows %s %s, and this makes it %s"
                        .formatted(claim, quota.policy(), quota.resource(), quota.allowed(), quota.actual());
            }
            case ADMIN_ACCESS_FORBIDDEN ->
                "%s asks for adminAccess, and namespace %s lacks the label %s=true"
                        .formatted(claim, obstacle.key().namespace(), PodDeviceClaims.ADMIN_LABEL);
        };
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        NodeSet failing = among.where(node -> !isServed(node));
        List<Rejection> rejections = new ArrayList<>(Rejection.of(Reason.NO_DEVICES, failing));
        if (!inUse().isEmpty()) {
            rejections.addAll(
                    Rejection.of(Reason.DEVICES_ELSEWHERE, among.minus(failing).where(node -> !isInReach(node))));
        }
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        return isInReach(node) && isServed(node);
    }

    /** How many more replicas the node's devices serve; unless {@link #countsExactly}, at most how many. */
    public long room(int node) {
        if (!isActive()) {
            return DeviceBound.UNLIMITED;
        }
        if (refusal() != null || !admits(node)) {
            return 0;
        }
        List<PodDeviceClaim> own = DevicesByNode.own(byNode().needsOn(node));
        int[] devices = byNode().devicesOn(node);
        long most = Math.max(1, DeviceBound.of(stock.get(), own, devices, true));
        if (view.isIdle()) {
            return Math.max(most, byNode().awaited(node));
        }
        boolean isPlain = own.size() == 1
                && own.get(0).requests().size() == 1
                && own.get(0).requests().get(0).size() == 1
                && own.get(0).claim().needs().constraints().isEmpty();
        return most == 1 || most >= DeviceBound.UNLIMITED || isPlain || !countsExactly(2)
                ? most
                : countByAllocating(own, node, devices);
    }

    /** At most how many replicas some nodes take together, given what each takes alone. */
    public long together(NodeSet nodes, IntToLongFunction room) {
        if (!isActive()) {
            return Long.MAX_VALUE;
        }
        if (needs.all().stream().anyMatch(this::tiesToOneNode)) {
            return nodes.stream().mapToLong(room).max().orElse(0);
        }
        return byNode().isLocal() || (view.isIdle() && nodes.stream().anyMatch(node -> byNode().awaited(node) > 0))
                ? Long.MAX_VALUE
                : byNode().inAll(stock.get());
    }

    /** Whether that many replicas get devices in any order of placement, provided that {@link #room} adds up to it. */
    public boolean countsExactly(long replicas) {
        return !isActive()
                || (!mayFail
                        && (replicas == 1
                                || (byNode().isLocal() && needs.all().stream().noneMatch(PodDeviceClaim::isShared))));
    }

    /** A shared claim that is already reserved for the maximum number of pods. */
    public @Nullable PodDeviceClaim crowded() {
        for (PodDeviceClaim need : inUse()) {
            if (simulated.current(need.claim()).users().size() >= DeviceClaim.MOST_USERS) {
                return need;
            }
        }
        return null;
    }

    /** The shared claims that are allocated, and stay so. */
    public List<PodDeviceClaim> inUse() {
        if (inUse == null) {
            inUse = needs.all().stream()
                    .filter(need -> need.isShared()
                            && allocation(need) != null
                            && simulated.hasUser(simulated.current(need.claim())))
                    .toList();
        }
        return inUse;
    }

    /** Whether the next replica's node decides where the others may go. */
    public boolean followsFirstReplica() {
        return isActive() && needs.all().stream().anyMatch(need -> tiesToOneNode(need) && !inUse().contains(need));
    }

    public boolean mayFail() {
        return mayFail;
    }

    /** The allocation error that the scheduler would hit now if it tried this node. */
    public @Nullable AllocationError failureOn(int node) {
        return mayFail ? result(node).failure() : null;
    }

    /** Whether allocation fails on the node now, and would with every device free, in any order of the pools. */
    public boolean alwaysFailsOn(int node) {
        AllocationError today = failureOn(node);
        if (today == null || byNode().awaited(node) > 0) {
            return false;
        }
        AllocationError idle = Allocator.allocate(
                        stock.get().untouched(), unallocatedOn(node), today.node(), byNode().devicesOn(node), true)
                .failure();
        long pools = IntStream.of(byNode().devicesOn(node))
                .filter(device -> today.choice().matches().mayHave(device)
                        || today.choice().matches().failsOn(device))
                .mapToObj(device -> stock.get().inventory().device(device).id())
                .map(id -> List.of(id.driver(), id.pool()))
                .distinct()
                .count();
        return idle != null
                && idle.type() != AllocationError.Type.UNSETTLED_POOL
                && (pools <= 1 || !byNode().fits(node));
    }

    /** Allocates and reserves a replica's claims, now that it has a node. The replica's name must be unique. */
    public void bind(Pod replica, int node) {
        List<PodDeviceClaim> fresh = unallocatedOn(node);
        List<Allocator.Pick> picks = Objects.requireNonNullElse(result(node).picks(), List.of());
        DeviceInventory inventory = view.devices().inventory();
        for (PodDeviceClaim need : byNode().needsOn(node)) {
            int place = fresh.indexOf(need);
            List<Allocator.Pick> own =
                    picks.stream().filter(pick -> pick.need() == place).toList();
            DeviceClaim claim = need.isShared()
                    ? simulated.current(need.claim())
                    : DeviceClaim.unallocated(
                            new ObjectKey(
                                    Kind.RESOURCE_CLAIM,
                                    replica.namespace(),
                                    replica.name() + "." + needs.all().indexOf(need)),
                            need.claim().needs(),
                            replica.name());
            simulated.join(
                    claim,
                    place < 0
                            ? claim.allocation()
                            : new DeviceClaim.Allocation(
                                    own.stream()
                                            .filter(pick ->
                                                    !pick.choice().request().isAdmin())
                                            .map(pick -> inventory
                                                    .device(pick.device())
                                                    .id())
                                            .toList(),
                                    own.stream()
                                            .map(pick -> inventory
                                                    .device(pick.device())
                                                    .reach())
                                            .reduce(DeviceReach.EVERYWHERE, DeviceReach::and)),
                    replica);
        }
        forget(node);
    }

    /** Puts a pod's claims back on the idle view. */
    public void hold(Pod pod) {
        if (isActive()) {
            simulated.hold(pod);
            forget(-1);
        }
    }

    public void release(Pod pod) {
        if (view.devices() != DeviceIndex.NONE && simulated.release(pod)) {
            forget(view.nodes().number(pod.nodeName()));
        }
    }

    /** Copies the allocations that were simulated under an earlier filter chain. */
    public void inherit(DynamicResources earlier) {
        simulated.copy(earlier.simulated);
        forget(-1);
    }

    private long countByAllocating(List<PodDeviceClaim> own, int node, int[] devices) {
        Set<Integer> gone = new HashSet<>();
        AvailableDevices left = new AvailableDevices(
                view, stock.get().inventory(), false, device -> gone.contains(device) || simulated.isTaken(device));
        long pods = 0;
        for (List<Allocator.Pick> picks = result(node).picks(); picks != null; pods++) {
            picks.stream().filter(pick -> !pick.choice().request().isAdmin()).forEach(pick -> gone.add(pick.device()));
            picks = Allocator.allocate(left, own, view.nodes().node(node), devices, false)
                    .picks();
        }
        return pods;
    }

    private boolean isServed(int node) {
        Allocator.Result result = result(node);
        return result.picks() != null || (view.isIdle() && (result.gaveUp() || byNode().awaited(node) > 0));
    }

    private boolean isInReach(int node) {
        for (PodDeviceClaim need : inUse()) {
            if (!isAllocatedOn(need, node)) {
                return false;
            }
        }
        return true;
    }

    private Allocator.Result result(int node) {
        Allocator.Result result = results.get()[node];
        if (result == null) {
            result = Allocator.allocate(
                    stock.get(),
                    unallocatedOn(node),
                    view.nodes().node(node),
                    byNode().devicesOn(node),
                    mayFail && !view.isIdle());
            results.get()[node] = result;
        }
        return result;
    }

    /** An allocation that no pod uses is kept on the nodes that can reach it, and is made again for other nodes. */
    private List<PodDeviceClaim> unallocatedOn(int node) {
        List<PodDeviceClaim> all = byNode().needsOn(node);
        return all.size() == 1 && !all.get(0).isShared()
                ? all
                : all.stream()
                        .filter(need -> !need.isShared() || !(inUse().contains(need) || isAllocatedOn(need, node)))
                        .toList();
    }

    private boolean isAllocatedOn(PodDeviceClaim need, int node) {
        DeviceClaim.Allocation allocation = allocation(need);
        return allocation != null && allocation.reach().includes(view.nodes().node(node));
    }

    private boolean tiesToOneNode(PodDeviceClaim need) {
        DeviceClaim.Allocation allocation = allocation(need);
        return need.isShared()
                && !need.requests().isEmpty()
                && (allocation == null || allocation.reach().isLocal())
                && need.choices()
                        .allMatch(choice ->
                                choice.matches().isLocal() && !choice.matches().isEmpty())
                && byNode().isLocal();
    }

    private DeviceClaim.@Nullable Allocation allocation(PodDeviceClaim need) {
        return simulated.current(need.claim()).allocation();
    }

    /** Most claims cannot cause an allocation error, and then only the nodes that the pods go to need to be tried. */
    private boolean mayFail(PodDeviceClaim need) {
        DeviceInventory inventory = view.devices().inventory();
        long most = 0;
        for (List<DeviceRequestOption> choices : need.requests()) {
            for (DeviceRequestOption choice : choices) {
                boolean wantsAll = choice.request().wantsAll();
                most += wantsAll ? inventory.mostInReach() : choice.request().count();
                if (choice.matches().failsOnAny()
                        || (wantsAll && !need.claim().needs().constraints().isEmpty())
                        || inventory.unsettled().stream().anyMatch(pool -> wantsAll || pool.isInvalid())) {
                    return true;
                }
            }
        }
        return most > DeviceNeeds.MOST_DEVICES;
    }

    /** @param node the node whose allocations changed; -1 if any may have */
    private void forget(int node) {
        inUse = null;
        if (node >= 0
                && isActive()
                && byNode().isLocal()
                && needs.all().stream().noneMatch(PodDeviceClaim::isShared)) {
            results.get()[node] = null;
        } else if (isActive()) {
            Arrays.fill(results.get(), null);
        }
    }
}
