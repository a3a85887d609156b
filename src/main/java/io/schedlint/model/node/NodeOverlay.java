package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import java.util.List;

/** A Karpenter NodeOverlay, which adds resources to the instance types that meet its requirements. */
public record NodeOverlay(ObjectKey key, List<Requirement> requirements, Resources capacity) implements ClusterObject {}
