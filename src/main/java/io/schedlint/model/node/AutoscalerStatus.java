package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import java.util.List;

/**
 * cluster-autoscaler's status ConfigMap, in either format.
 *
 * @param understood false while it is initializing, or if the text is in neither format
 * @param isClusterHealthy false if so many nodes are unready that the autoscaler has stopped
 */
public record AutoscalerStatus(ObjectKey key, List<Group> groups, boolean understood, boolean isClusterHealthy)
        implements ClusterObject {
    public enum Health {
        HEALTHY,
        /** A scale-up failed, and the autoscaler skips the group for a while. */
        BACKOFF,
        UNHEALTHY
    }

    /** @param registered the nodes that have joined, or the target where the text does not say */
    public record Group(String name, int target, int maxSize, int registered, Health health) {
        /** Some providers name a group by a path or an address that ends in its name. */
        public String shortName() {
            return name.substring(name.lastIndexOf('/') + 1);
        }

        /** A node that was asked for and has not joined yet may be the one that a pod waits for, so it does not count. */
        public int size() {
            return Math.min(target, registered);
        }
    }

    public AutoscalerStatus grown(String shortName, int nodes) {
        return new AutoscalerStatus(
                key,
                groups.stream()
                        .map(group -> group.shortName().equals(shortName)
                                ? new Group(
                                        group.name, group.target, group.maxSize + nodes, group.registered, group.health)
                                : group)
                        .toList(),
                understood,
                isClusterHealthy);
    }
}
