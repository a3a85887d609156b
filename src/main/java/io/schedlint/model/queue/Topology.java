package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import java.util.List;

/** @param levels the node labels, from the widest level to the narrowest */
public record Topology(ObjectKey key, List<String> levels) implements ClusterObject {}
