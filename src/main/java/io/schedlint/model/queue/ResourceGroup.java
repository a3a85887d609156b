package io.schedlint.model.queue;

import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import java.util.List;

/** Resources that a pod set must take from a single flavor, and the flavors in the order in which they are tried. */
public record ResourceGroup(List<String> resources, List<FlavorQuota> flavors) {
    /** A resource that is absent from the limits has no limit. */
    public record FlavorQuota(String name, Resources nominal, Resources borrowingLimits, Resources lendingLimits) {
        public static final FlavorQuota NONE = new FlavorQuota("", Resources.NONE, Resources.NONE, Resources.NONE);
    }

    public ResourceGroup withNominalQuota(FlavorResource changed, Quantity amount) {
        return new ResourceGroup(
                resources,
                flavors.stream()
                        .map(quota -> quota.name().equals(changed.flavor()) && resources.contains(changed.resource())
                                ? new FlavorQuota(
                                        quota.name(),
                                        quota.nominal().with(changed.resource(), amount),
                                        quota.borrowingLimits(),
                                        quota.lendingLimits())
                                : quota)
                        .toList());
    }
}
