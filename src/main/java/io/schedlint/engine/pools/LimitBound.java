package io.schedlint.engine.pools;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/**
 * An upper bound on the replicas that fit within a NodePool's limits, which count whole machines. With a limit of 6 cpus and
 * machines of 4 and 8, a pod that requests 5 gets none.
 */
final class LimitBound {
    /** @param pods how many replicas one such machine holds */
    record Size(Resources capacity, long pods) {}

    private final Resources request;
    private final List<Size> sizes;

    LimitBound(Resources request, List<Size> sizes) {
        this.request = request;
        this.sizes = sizes;
    }

    /** @param left what remains of each limit */
    long pods(Resources left) {
        List<Size> allowed = sizes.stream()
                .filter(size -> left.names().stream()
                        .noneMatch(resource -> size.capacity().get(resource).exceeds(left.get(resource))))
                .toList();
        long pods = allowed.isEmpty() ? 0 : Long.MAX_VALUE;
        for (String resource : allowed.isEmpty() ? Set.<String>of() : left.names()) {
            long millis = left.get(resource).millis();
            long smallest = allowed.stream()
                    .mapToLong(size -> size.capacity().get(resource).millis())
                    .min()
                    .orElseThrow();
            if (smallest > 0) {
                pods = Math.min(
                        pods,
                        Saturating.multiply(
                                millis / smallest,
                                allowed.stream().mapToLong(Size::pods).max().orElseThrow()));
            }
            boolean isOnEveryMachine = resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY);
            pods = millis == 0 && isOnEveryMachine ? 0 : Math.min(pods, wholePods(density(resource, allowed), millis));
        }
        return pods;
    }

    /**
     * The same, less what the pool's present nodes take of the limits. They can be replaced, so each counts only for as many
     * replicas as the best machine would hold in its place.
     */
    long podsBeside(NodeSet members, IntToLongFunction room, NodeTable nodes, Resources limits) {
        long pods = pods(limits);
        for (String resource : List.of(Resources.CPU, Resources.MEMORY)) {
            double density = density(resource, sizes);
            if (limits.has(resource) && Double.isFinite(density)) {
                ResourceColumn allocatable = nodes.allocatable(resource);
                IntToDoubleFunction millis = node -> 1000.0
                        * (resource.equals(Resources.CPU)
                                ? new Quantity(allocatable.get(node), false).units()
                                : allocatable.get(node));
                double held = members.stream()
                        .mapToDouble(
                                node -> Math.min((double) room.applyAsLong(node), density * millis.applyAsDouble(node)))
                        .sum();
                pods = Math.min(
                        pods,
                        Math.max(0, wholePods(density * limits.get(resource).millis() - held, 1)));
            }
        }
        return pods;
    }

    /** The most replicas for each thousandth of a resource. Where a machine's capacity is not known, only requests count. */
    private double density(String resource, List<Size> among) {
        return among.stream()
                .mapToDouble(size -> size.capacity().get(resource).isZero() || Resources.isDevice(resource)
                        ? (Resources.isDevice(resource) && size.capacity().has(resource)
                                ? Double.POSITIVE_INFINITY
                                : 1.0 / request.get(resource).millis())
                        : (double) size.pods() / size.capacity().get(resource).millis())
                .max()
                .orElse(0);
    }

    /** Rounding errors must not lower the bound. */
    private static long wholePods(double density, long amount) {
        return Double.isInfinite(density) ? Long.MAX_VALUE : (long) Math.floor(density * amount + 1e-6);
    }
}
