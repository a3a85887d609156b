package io.schedlint.filter.devices;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The claims as a simulation allocates and releases them. On the idle view none is in use until its pod is put back. */
public final class SimulatedAllocations {
    private final ClusterView view;
    private final Map<ObjectKey, DeviceClaim> changed = new LinkedHashMap<>();
    private final Set<ObjectKey> removed = new HashSet<>();
    private final Map<ObjectKey, List<DeviceClaim>> joined = new HashMap<>();
    private final BitSet taken = new BitSet();
    private final BitSet freed = new BitSet();

    SimulatedAllocations(ClusterView view) {
        this.view = view;
    }

    /** Writes the simulated allocations into the next view. */
    public void record(ViewEditor editor) {
        changed.values().forEach(editor::put);
        removed.forEach(editor::remove);
    }

    /** A claim of the view, as it stands now. */
    public DeviceClaim current(DeviceClaim stored) {
        DeviceClaim known = changed.get(stored.key());
        return known != null ? known : view.isIdle() ? stored.with(stored.allocation(), List.of()) : stored;
    }

    /** The view's claim that still holds a device. */
    public @Nullable DeviceClaim holder(int device) {
        return view.isIdle() || freed.get(device)
                ? null
                : view.devices().allocations().holder(device);
    }

    public boolean isTaken(int device) {
        return taken.get(device) || holder(device) != null;
    }

    /** A claim without a user may be reallocated. A pod that has been taken off its node is not a user. */
    boolean hasUser(DeviceClaim claim) {
        return claim.users().stream()
                .map(name -> view.find(new ObjectKey(Kind.POD, claim.key().namespace(), name), Pod.class))
                .anyMatch(pod -> pod == null || pod.isPlaced() || !pod.terminating());
    }

    void hold(Pod pod) {
        for (DeviceClaim stored : view.devices().allocations().of(pod)) {
            join(current(stored), stored.allocation(), pod);
        }
    }

    void join(DeviceClaim claim, DeviceClaim.@Nullable Allocation allocation, Pod pod) {
        boolean stays = Objects.equals(allocation, claim.allocation());
        if (!stays) {
            free(claim);
        }
        DeviceClaim next = claim.with(
                allocation,
                Stream.concat(stays ? claim.users().stream() : Stream.empty(), Stream.of(pod.name()))
                        .toList());
        view.devices().inventory().numbers(next).forEach(taken::set);
        changed.put(next.key(), next);
        removed.remove(next.key());
        joined.computeIfAbsent(pod.key(), unused -> new ArrayList<>(1)).add(next);
    }

    /** Returns whether the pod had any claim. */
    boolean release(Pod pod) {
        List<DeviceClaim> claims = new ArrayList<>(view.devices().allocations().of(pod));
        claims.addAll(joined.getOrDefault(pod.key(), List.of()));
        for (DeviceClaim known : claims) {
            DeviceClaim claim = current(known);
            List<String> users = claim.users().stream()
                    .filter(name -> !name.equals(pod.name()))
                    .toList();
            if (users.isEmpty()) {
                free(claim);
            }
            changed.put(claim.key(), claim.with(users.isEmpty() ? null : claim.allocation(), users));
            if (users.isEmpty() && !claim.ownerPod().isEmpty()) {
                removed.add(claim.key());
            }
        }
        return !claims.isEmpty();
    }

    void copy(SimulatedAllocations other) {
        changed.putAll(other.changed);
        removed.addAll(other.removed);
        other.joined.forEach((pod, claims) -> joined.put(pod, new ArrayList<>(claims)));
        taken.or(other.taken);
        freed.or(other.freed);
    }

    private void free(DeviceClaim claim) {
        view.devices().inventory().numbers(claim).forEach(device -> {
            taken.clear(device);
            freed.set(device);
        });
    }
}
