package io.schedlint.model.node;

import io.schedlint.model.Resources;
import java.util.List;
import java.util.Map;

/**
 * A pool whose nodes are described in the settings, or by Cluster API's capacity annotations.
 *
 * @param maxNodes the pool's maximum size, including existing nodes
 * @param allocatable empty where the size is not stated
 */
public record DeclaredPool(
        String name, int maxNodes, Map<String, String> labels, List<Taint> taints, Resources allocatable) {}
