package io.schedlint.model.node;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import java.util.List;

/**
 * cluster-autoscaler's status ConfigMap, in either format.
 *
 * @param understood false while it is initializing, or if the text is in neither format
 */
public record AutoscalerStatus(ObjectKey key, List<Group> groups, boolean understood) implements ClusterObject {
    /** @param registered the nodes that have joined, or the target where the text does not say */
    public record Group(String name, int target, int maxSize, int registered) {
        /** Some providers name a group by a path or an address that ends in its name. */
        public String shortName() {
            return name.substring(name.lastIndexOf('/') + 1);
        }
    }

    public AutoscalerStatus grown(String shortName, int nodes) {
        return new AutoscalerStatus(
                key,
                groups.stream()
                        .map(group -> group.shortName().equals(shortName)
                                ? new Group(group.name, group.target, group.maxSize + nodes, group.registered)
                                : group)
                        .toList(),
                understood);
    }
}
