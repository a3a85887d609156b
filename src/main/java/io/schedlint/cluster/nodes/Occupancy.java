package io.schedlint.cluster.nodes;

import io.schedlint.model.node.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the pods leave free on each node of a table. */
public final class Occupancy {
    private final NodeTable table;
    private final NodeLoad[] loads;
    private final Map<String, ResourceColumn> free;
    private final int lowestPriority;

    private Occupancy(NodeTable table, NodeLoad[] loads, Map<String, ResourceColumn> free, int lowestPriority) {
        this.table = table;
        this.loads = loads;
        this.free = free;
        this.lowestPriority = lowestPriority;
    }

    public static Occupancy empty(NodeTable table) {
        NodeLoad[] loads = new NodeLoad[table.size()];
        Arrays.fill(loads, NodeLoad.EMPTY);
        return new Occupancy(table, loads, Map.of(), Integer.MAX_VALUE);
    }

    /** With new loads for some nodes, by name.  */
    public Occupancy with(Map<String, NodeLoad> changed) {
        if (changed.isEmpty()) {
            return this;
        }
        NodeLoad[] newLoads = loads.clone();
        NodeSet nodes = table.named(changed.keySet());
        nodes.stream()
                .forEach(node -> newLoads[node] =
                        Objects.requireNonNull(changed.get(table.node(node).name())));
        int lowest = Integer.MAX_VALUE;
        for (NodeLoad load : newLoads) {
            lowest = Math.min(lowest, load.lowestPriority());
        }
        return recounted(table, newLoads, nodes, lowest);
    }

    /** The same pods, on a copy of the table in which some nodes were changed or added. */
    public Occupancy on(NodeTable overlay, List<Node> changed) {
        NodeLoad[] newLoads = Arrays.copyOf(loads, overlay.size());
        Arrays.fill(newLoads, loads.length, newLoads.length, NodeLoad.EMPTY);
        return recounted(
                overlay,
                newLoads,
                overlay.named(changed.stream().map(Node::name).toList()),
                lowestPriority);
    }

    private Occupancy recounted(NodeTable nodes, NodeLoad[] newLoads, NodeSet changed, int lowest) {
        Map<String, ResourceColumn> newFree = new HashMap<>();
        for (String resource : nodes.resources()) {
            ResourceColumn allocatable = nodes.allocatable(resource);
            newFree.put(
                    resource,
                    free(resource)
                            .with(
                                    nodes.size(),
                                    changed,
                                    node -> allocatable.get(node) - newLoads[node].requested(resource)));
        }
        return new Occupancy(nodes, newLoads, newFree, lowest);
    }

    public NodeLoad load(int node) {
        return loads[node];
    }

    /** Negative on a node that is overfull. */
    public ResourceColumn free(String resource) {
        ResourceColumn column = free.get(resource);
        return column != null ? column : table.allocatable(resource);
    }

    /** The lowest priority of any pod on any node. A pod at or below it can preempt nothing. */
    public int lowestPriority() {
        return lowestPriority;
    }
}
