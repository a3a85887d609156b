package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.Quantity;
import java.util.List;

/** A ClusterQueue or a Cohort. Together they form trees, within which unused quota is lent. */
public interface QuotaHolder extends ClusterObject {
    /** The cohort that it belongs to; empty if there is none. */
    String cohort();

    List<ResourceGroup> resourceGroups();

    default String name() {
        return key().name();
    }

    default ResourceGroup.FlavorQuota quotaOf(String flavor) {
        for (ResourceGroup group : resourceGroups()) {
            for (ResourceGroup.FlavorQuota quota : group.flavors()) {
                if (quota.name().equals(flavor)) {
                    return quota;
                }
            }
        }
        return ResourceGroup.FlavorQuota.NONE;
    }

    default Quantity nominal(FlavorResource quota) {
        return quotaOf(quota.flavor()).nominal().get(quota.resource());
    }
}
