package io.schedlint.filter;

import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Effort;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a simulation has added to each node's requests, or taken from them. All of its filter chains share this. */
public final class RequestChanges {
    /** One resource's change on each node. It takes no memory until there is one. */
    static final class OfResource {
        private long @Nullable [] byNode;

        long on(int node) {
            return byNode == null ? 0 : byNode[node];
        }
    }

    private final NodeTable nodes;
    private final Map<String, OfResource> byResource = new HashMap<>();
    private final BitSet changedNodes = new BitSet();

    public RequestChanges(NodeTable nodes) {
        this.nodes = nodes;
    }

    /** @param copies negative for pods that leave the node */
    public void add(Pod pod, int node, int copies) {
        changedNodes.set(node);
        add(Resources.PODS, node, copies);
        Resources request = pod.spec().sizing().request();
        for (String resource : request.names()) {
            if (nodes.resources().contains(resource) && !resource.equals(Resources.PODS)) {
                add(resource, node, request.count(resource) * copies);
            }
        }
    }

    private void add(String resource, int node, long amount) {
        OfResource changes = of(resource);
        if (changes.byNode == null) {
            Effort.spend(nodes.size() / 16);
            changes.byNode = new long[nodes.size()];
        }
        changes.byNode[node] += amount;
    }

    OfResource of(String resource) {
        return byResource.computeIfAbsent(resource, unused -> new OfResource());
    }

    NodeSet changedNodes() {
        return NodeSet.copyOf(changedNodes);
    }
}
