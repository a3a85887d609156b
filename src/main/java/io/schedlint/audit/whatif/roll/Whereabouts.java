package io.schedlint.audit.whatif.roll;

import io.schedlint.audit.whatif.Aftermath;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/** Where the pods of a view have got to since, and the room that they leave. To edit the view for each move would take minutes. */
final class Whereabouts {
    static final int NOWHERE = -1;

    /** One pod of the view, through all of its moves. */
    static final class Resident {
        private final Pod origin;
        private final int home;
        private Pod pod;
        private int node;

        private Resident(Pod origin, int home) {
            this.origin = origin;
            this.home = home;
            pod = origin;
            node = home;
        }

        Pod pod() {
            return pod;
        }
    }

    private final NodeTable nodes;
    private final Occupancy atFirst;
    private final List<List<Resident>> byNode = new ArrayList<>();
    private final IdentityHashMap<Pod, Resident> byOrigin = new IdentityHashMap<>();
    private final Map<String, long[]> free = new HashMap<>();
    private final double[] shares;

    Whereabouts(ClusterView view) {
        nodes = view.nodes();
        atFirst = view.occupancy();
        for (int node = 0; node < nodes.size(); node++) {
            List<Resident> residents = new ArrayList<>();
            for (Pod pod : atFirst.load(node).pods()) {
                Resident resident = new Resident(pod, node);
                residents.add(resident);
                byOrigin.put(pod, resident);
            }
            byNode.add(residents);
        }
        shares = new double[nodes.size()];
        Arrays.setAll(shares, this::weigh);
    }

    List<Resident> on(int node) {
        return byNode.get(node);
    }

    /** By node, in the scheduler's units. The array follows each move. */
    long[] free(String resource) {
        return free.computeIfAbsent(resource, unused -> {
            long[] amounts = new long[nodes.size()];
            Arrays.setAll(
                    amounts,
                    node -> nodes.allocatable(resource).get(node)
                            - on(node).stream()
                                    .mapToLong(resident -> need(resident.pod, resource))
                                    .sum());
            return amounts;
        });
    }

    /** By node, the sum of the shares of its cpu and memory that are requested. The array follows each move. */
    double[] shares() {
        return shares;
    }

    static long need(Pod pod, String resource) {
        return resource.equals(Resources.PODS)
                ? 1
                : pod.spec().sizing().request().count(resource);
    }

    /** @param pod what it is from now on */
    void move(Resident resident, Pod pod, int node) {
        if (resident.node != NOWHERE) {
            on(resident.node).remove(resident);
            charge(resident, -1);
        }
        resident.pod = pod;
        resident.node = node;
        if (node != NOWHERE) {
            on(node).add(resident);
            charge(resident, 1);
        }
    }

    /**
     * Shows a chain that was prepared on the view where some of the view's pods are now.
     *
     * @param shown those that it has been shown, to which these are added
     */
    void show(FilterChain chain, List<Pod> origins, Set<Resident> shown) {
        for (Pod origin : origins) {
            Resident resident = byOrigin.get(origin);
            if (resident != null) {
                show(chain, resident, shown);
            }
        }
    }

    /** The same for all that were or are on one node. */
    void showNode(FilterChain chain, int node, Set<Resident> shown) {
        show(chain, atFirst.load(node).pods(), shown);
        on(node).forEach(resident -> show(chain, resident, shown));
    }

    /** @param nameOf what each node is called from now on */
    void writeTo(Editor editor, IntFunction<String> nameOf) {
        for (int node = 0; node < nodes.size(); node++) {
            for (Pod origin : atFirst.load(node).pods()) {
                Resident resident = Objects.requireNonNull(byOrigin.get(origin));
                if (resident.node == NOWHERE) {
                    editor.remove(origin.key());
                } else if (origin.isPlaced()
                        && (!resident.pod.equals(origin) || !origin.nodeName().equals(nameOf.apply(resident.node)))) {
                    editor.put(Aftermath.moved(resident.pod, nameOf.apply(resident.node)));
                }
            }
        }
    }

    private static void show(FilterChain chain, Resident resident, Set<Resident> shown) {
        if (resident.node != resident.home && shown.add(resident)) {
            chain.count(resident.origin, resident.home, -1);
            if (resident.node != NOWHERE) {
                chain.count(resident.pod, resident.node, 1);
            }
        }
    }

    private void charge(Resident resident, int copies) {
        free.forEach((resource, amounts) -> amounts[resident.node] -= copies * need(resident.pod, resource));
        shares[resident.node] = weigh(resident.node);
    }

    private double weigh(int node) {
        return share(Resources.CPU, node) + share(Resources.MEMORY, node);
    }

    private double share(String resource, int node) {
        long size = nodes.allocatable(resource).get(node);
        return (double) (size - free(resource)[node]) / Math.max(1, size);
    }
}
