package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import java.util.List;
import io.schedlint.model.ObjectKey;
/** @param levels the node labels, from the widest level to the narrowest */
public record Topology(ObjectKey key, List<String> levels) implements ClusterObject {}
