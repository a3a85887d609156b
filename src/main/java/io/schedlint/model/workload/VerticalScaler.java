package io.schedlint.model.workload;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A VerticalPodAutoscaler, whose admission controller replaces the requests of its workload's new pods.
 *
 * @param isOff {@code updateMode: Off}, in which it only recommends
 * @param policies by container name, or {@code *} for the others
 * @param recommended the recommendation's targets, by container name
 */
public record VerticalScaler(
        ObjectKey key,
        ObjectKey target,
        boolean isOff,
        Map<String, Policy> policies,
        Map<String, Resources> recommended)
        implements ClusterObject {

    /**
     * @param resources those that it controls; empty for {@code mode: Off}
     * @param scalesLimits false for {@code controlledValues: RequestsOnly}
     */
    public record Policy(List<String> resources, Resources minAllowed, Resources maxAllowed, boolean scalesLimits) {
        public static final Policy DEFAULT =
                new Policy(List.of(Resources.CPU, Resources.MEMORY), Resources.NONE, Resources.NONE, true);
    }

    public Policy policyFor(String container) {
        return policies.getOrDefault(container, policies.getOrDefault("*", Policy.DEFAULT));
    }

    /** The requests that it gives to a container, within the bounds of its policy. */
    public Resources requestsFor(String container) {
        Policy policy = policyFor(container);
        Resources target = isOff ? Resources.NONE : recommended.getOrDefault(container, Resources.NONE);
        Resources requests = Resources.NONE;
        for (String resource : target.names()) {
            if (policy.resources().contains(resource)) {
                Quantity amount = target.get(resource).max(policy.minAllowed().get(resource));
                boolean isCapped = policy.maxAllowed().has(resource)
                        && amount.exceeds(policy.maxAllowed().get(resource));
                requests =
                        requests.with(resource, isCapped ? policy.maxAllowed().get(resource) : amount);
            }
        }
        return requests;
    }

    /** The same autoscaler with another recommendation, such as the stored one, which an apply leaves in place. */
    public VerticalScaler recommending(Map<String, Resources> targets) {
        return new VerticalScaler(key, target, isOff, policies, targets);
    }

    /** The same autoscaler with a {@code maxAllowed} for one container. */
    public VerticalScaler capping(String container, String resource, Quantity most) {
        Policy old = policyFor(container);
        Map<String, Policy> all = new HashMap<>(policies);
        all.put(
                container,
                new Policy(old.resources, old.minAllowed, old.maxAllowed.with(resource, most), old.scalesLimits));
        return new VerticalScaler(key, target, isOff, all, recommended);
    }

    @Override
    public String toString() {
        return key.kind().title() + " " + key.name();
    }
}
