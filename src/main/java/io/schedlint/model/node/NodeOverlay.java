package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import java.util.List;
import java.util.Set;

/** Karpenter's word that the machines which meet some requirements have further resources. */
public record NodeOverlay(ObjectKey key, List<Requirement> requirements, Set<String> resources)
        implements ClusterObject {}
