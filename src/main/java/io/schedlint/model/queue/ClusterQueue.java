package io.schedlint.model.queue;

import io.schedlint.model.LabelSelector;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param namespaceSelector null if it is omitted, in which case no namespace matches
 * @param status null for one that was read from a manifest
 */
public record ClusterQueue(
        ObjectKey key,
        String cohort,
        List<ResourceGroup> resourceGroups,
        @Nullable LabelSelector namespaceSelector,
        boolean isStopped,
        QueuePolicies policies,
        List<CheckRule> admissionChecks,
        @Nullable Status status)
        implements QuotaHolder {

    /** @param onFlavors empty if the check applies to every flavor */
    public record CheckRule(String name, List<String> onFlavors) {}

    /** @param reserved in thousandths, like a {@link Quantity} */
    public record Status(Map<FlavorResource, Long> reserved, int pendingWorkloads) {}

    public long reserved(FlavorResource quota) {
        return status == null ? 0 : status.reserved().getOrDefault(quota, 0L);
    }

    public int pendingWorkloads() {
        return status == null ? 0 : status.pendingWorkloads();
    }

    public boolean covers(String resource) {
        return resourceGroups.stream().anyMatch(group -> group.resources().contains(resource));
    }

    public List<String> flavorNames() {
        return resourceGroups.stream()
                .flatMap(group -> group.flavors().stream())
                .map(ResourceGroup.FlavorQuota::name)
                .toList();
    }

    public boolean selects(Map<String, String> namespaceLabels) {
        return namespaceSelector != null && namespaceSelector.matches(namespaceLabels);
    }

    public ClusterQueue withStatus(@Nullable Status other) {
        return new ClusterQueue(
                key, cohort, resourceGroups, namespaceSelector, isStopped, policies, admissionChecks, other);
    }

    /** @param sign 1 to reserve the usage, and -1 to release it */
    public ClusterQueue reserving(Map<FlavorResource, Long> usage, int sign) {
        Map<FlavorResource, Long> all = new HashMap<>(status == null ? Map.of() : status.reserved());
        usage.forEach((quota, amount) -> all.put(quota, Math.max(0, reserved(quota) + sign * amount)));
        return withStatus(new Status(all, pendingWorkloads()));
    }

    public ClusterQueue withNominalQuota(FlavorResource quota, Quantity amount) {
        List<ResourceGroup> groups = resourceGroups.stream()
                .map(group -> group.withNominalQuota(quota, amount))
                .toList();
        return new ClusterQueue(key, cohort, groups, namespaceSelector, isStopped, policies, admissionChecks, status);
    }

    public ClusterQueue started() {
        return new ClusterQueue(
                key, cohort, resourceGroups, namespaceSelector, false, policies, admissionChecks, status);
    }
}
