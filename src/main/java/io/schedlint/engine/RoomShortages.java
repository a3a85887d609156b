package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the requests of workloads that can use only certain nodes, and compares them with those nodes when idle. */
final class RoomShortages {
    private final ClusterView idle;
    private final IdentityHashMap<PodSetDemand, NodeSet> reach = new IdentityHashMap<>();
    private final List<PodSetDemand> demands = new ArrayList<>();
    private final Occupancy room;

    RoomShortages(ClusterView view, List<PodSetDemand> all) {
        idle = view.idle();
        for (PodSetDemand demand : all) {
            // A pod that a pool may add nodes for is not limited to the existing nodes.
            if (demand.lasts()
                    && demand.alone().verdict() != Verdict.NEVER
                    && (demand.alone().admitted().kind().isDaemonSet()
                            || view.pools().isEmpty()
                            || demand.alone().upperBoundFor(1).offers().isEmpty())) {
                demands.add(demand);
                reach.put(
                        demand,
                        demand.mayDiffer() ? idle.nodes().all() : new FilterChain(idle, demand.pod()).eligible());
            }
        }
        // DaemonSet and static pods count only if none of the pod sets replaces or preempts them.
        boolean displaces = demands.stream()
                .anyMatch(demand -> demand.pod().belongsToItsNode()
                        && demand.alone().submission().previous() != null);
        room = displaces || demands.isEmpty()
                ? idle.occupancy()
                : idle.occupancyFor(Collections.max(demands, Comparator.comparingInt(RoomShortages::preemptsBelow))
                        .pod());
    }

    private static int preemptsBelow(PodSetDemand demand) {
        return demand.pod().spec().priority().mayPreempt()
                ? demand.pod().spec().priority().rank()
                : Integer.MIN_VALUE;
    }

    /** For each resource, the shortage that involves the most nodes. */
    List<Shortage> find() {
        List<NodeSet> sets = Stream.concat(
                        Stream.of(NodeSet.union(reach.values())),
                        demands.stream().map(reach::get))
                .distinct()
                .sorted(Comparator.comparingInt(NodeSet::size).reversed())
                .toList();
        Set<String> resources = new TreeSet<>(Set.of(Resources.PODS));
        demands.forEach(demand ->
                resources.addAll(demand.pod().spec().sizing().request().names()));
        // Devices may make up for what the nodes' allocatable lacks.
        resources.removeIf(
                resource -> !PodDeviceClaims.servedByClass(idle, resource).isEmpty());
        return resources.stream()
                .flatMap(resource -> sets.stream()
                        .map(nodes -> on(nodes, resource))
                        .filter(Objects::nonNull)
                        .limit(1))
                .toList();
    }

    private @Nullable Shortage on(NodeSet nodes, String resource) {
        NavigableMap<Long, Long> podsBySize = new TreeMap<>();
        Set<ObjectKey> keys = new LinkedHashSet<>();
        int sets = 0;
        for (PodSetDemand demand : demands) {
            if (nodes.covers(Objects.requireNonNull(reach.get(demand)))
                    && size(demand.pod(), resource) > 0
                    && demand.pod().spec().nodeRules().nodeName().isEmpty()) {
                keys.add(demand.key());
                sets++;
                podsBySize.merge(size(demand.pod(), resource), demand.more(), Long::sum);
                demand.kept().stream()
                        .filter(pod -> idle.nodes().number(pod.nodeName()) >= 0
                                && nodes.contains(idle.nodes().number(pod.nodeName())))
                        .forEach(pod -> podsBySize.merge(size(pod, resource), 1L, Long::sum));
            }
        }
        podsBySize.remove(0L);
        if (sets < 2) {
            return null;
        }
        boolean isOfSomeNodes = keys.size() < demands.size()
                && nodes.size() < NodeSet.union(reach.values()).size();
        long need = podsBySize.entrySet().stream()
                .mapToLong(pods -> Saturating.multiply(pods.getKey(), pods.getValue()))
                .reduce(0, Saturating::add);
        long have = holds(nodes, resource, 1);
        if (need > have) {
            boolean hasDaemons = nodes.stream().anyMatch(node -> room.load(node).requested(resource) > 0);
            return new Shortage.OfRoom(resource, 0, need, have, hasDaemons, isOfSomeNodes, keys);
        }
        long pods = 0;
        for (Map.Entry<Long, Long> size : podsBySize.descendingMap().entrySet()) {
            pods += size.getValue();
            long most = holds(nodes, resource, size.getKey());
            if (pods > most) {
                return new Shortage.OfRoom(resource, size.getKey(), pods, most, false, isOfSomeNodes, keys);
            }
        }
        return null;
    }

    private long holds(NodeSet nodes, String resource, long each) {
        ResourceColumn free = room.free(resource);
        return nodes.stream()
                .mapToLong(node -> Math.max(0, free.get(node)) / each)
                .reduce(0, Saturating::add);
    }

    private static long size(Pod pod, String resource) {
        return resource.equals(Resources.PODS)
                ? 1
                : pod.spec().sizing().request().count(resource);
    }
}
