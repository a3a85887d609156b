package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import java.util.List;
import java.util.Set;

/** A Karpenter NodeOverlay, which adds resources to the instance types that meet its requirements. */
public record NodeOverlay(ObjectKey key, List<Requirement> requirements, Set<String> resources)
        implements ClusterObject {}
