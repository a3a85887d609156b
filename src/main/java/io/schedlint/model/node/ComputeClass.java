package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;

/** A GKE ComputeClass, which may create node pools for the pods that select it. */
public record ComputeClass(ObjectKey key, boolean makesPools) implements ClusterObject {}
