package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import java.util.List;

/**
 * Karpenter's EC2NodeClass.
 *
 * @param zones of its subnets; empty until Karpenter has looked them up for the present spec
 */
public record NodeClass(ObjectKey key, List<String> zones) implements ClusterObject {}
