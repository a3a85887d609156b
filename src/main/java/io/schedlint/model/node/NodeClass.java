package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Karpenter's EC2NodeClass.
 *
 * @param zones of its subnets; empty until Karpenter has looked them up for the present spec
 * @param maxPods the kubelet's; null where the instance type decides
 * @param podsPerCore the kubelet's; 0 for no limit
 * @param reserved what the kubelet is told to keep from pods, which may be more than its default
 * @param diskSize of the volume that pods use; zero where the default applies
 */
public record NodeClass(
        ObjectKey key,
        List<String> zones,
        @Nullable Integer maxPods,
        int podsPerCore,
        Resources reserved,
        Quantity diskSize)
        implements ClusterObject {}
