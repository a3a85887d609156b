package io.schedlint.cluster.nodes;

import io.schedlint.model.node.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the pods leave free on each node of a table. */
public final class Occupancy {
    private final NodeTable table;
    private final NodeLoad[] loads;
    private final Map<String, Column> free;
    private final int lowestPriority;

    private Occupancy(NodeTable table, NodeLoad[] loads, Map<String, Column> free) {
        this.table = table;
        this.loads = loads;
        this.free = free;
        int lowest = Integer.MAX_VALUE;
        for (NodeLoad load : loads) {
            lowest = Math.min(lowest, load.lowestPriority());
        }
        lowestPriority = lowest;
    }

    public static Occupancy empty(NodeTable table) {
        NodeLoad[] loads = new NodeLoad[table.size()];
        Arrays.fill(loads, NodeLoad.EMPTY);
        return new Occupancy(table, loads, Map.of());
    }

    /** With new loads for some nodes, by name. Only the columns that they change are copied. */
    public Occupancy with(Map<String, NodeLoad> changed) {
        if (changed.isEmpty()) {
            return this;
        }
        NodeLoad[] newLoads = loads.clone();
        Map<String, long[]> edited = new HashMap<>();
        changed.forEach((name, load) -> {
            int node = table.number(name);
            if (node < 0) {
                return;
            }
            for (String resource : table.resources()) {
                if (load.requested(resource) != loads[node].requested(resource)) {
                    edited.computeIfAbsent(resource, unused -> free(resource).toArray(loads.length))[node] =
                            table.allocatable(resource).get(node) - load.requested(resource);
                }
            }
            newLoads[node] = load;
        });
        Map<String, Column> newFree = new HashMap<>(free);
        edited.forEach((resource, amounts) -> newFree.put(resource, new Column(amounts)));
        return new Occupancy(table, newLoads, newFree);
    }

    /** The same pods on an overlay of the table. */
    public Occupancy on(NodeTable overlay, List<Node> changed) {
        NodeLoad[] newLoads = Arrays.copyOf(loads, overlay.size());
        Arrays.fill(newLoads, loads.length, newLoads.length, NodeLoad.EMPTY);
        Map<String, Column> newFree = new HashMap<>();
        for (String resource : overlay.resources()) {
            long[] amounts = free(resource).toArray(overlay.size());
            for (Node node : changed) {
                int number = overlay.number(node.name());
                amounts[number] = node.allocatable().count(resource) - newLoads[number].requested(resource);
            }
            newFree.put(resource, new Column(amounts));
        }
        return new Occupancy(overlay, newLoads, newFree);
    }

    public NodeLoad load(int node) {
        return loads[node];
    }

    /** Negative on a node that is overfull. */
    public Column free(String resource) {
        Column column = free.get(resource);
        return column != null ? column : table.allocatable(resource);
    }

    /** Of any pod on any node: a pod at or below it can preempt nothing. */
    public int lowestPriority() {
        return lowestPriority;
    }
}
