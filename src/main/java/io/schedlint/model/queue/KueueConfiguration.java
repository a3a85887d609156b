package io.schedlint.model.queue;

import io.schedlint.model.ClusterObject;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parts of Kueue's Configuration that change what it admits.
 *
 * @param isUnderstood false if the ConfigMap holds no Configuration that could be read
 * @param frameworks the integrations that are enabled, such as batch/job
 * @param managedNamespaces null for the default, which is all but kube-system and Kueue's own
 */
public record KueueConfiguration(
        ObjectKey key,
        boolean isUnderstood,
        Set<String> frameworks,
        boolean managesJobsWithoutQueue,
        @Nullable LabelSelector managedNamespaces,
        List<String> excludedPrefixes,
        List<Transformation> transformations,
        boolean ignoresUncoveredResources,
        boolean hasFairSharing)
        implements ClusterObject {

    /** @param multiplyBy the resource whose amount multiplies the input; empty for none */
    public record Transformation(String input, boolean replacesInput, String multiplyBy, Resources outputs) {}

    public static KueueConfiguration notUnderstood(ObjectKey key) {
        return new KueueConfiguration(key, false, Set.of(), false, null, List.of(), List.of(), false, false);
    }

    public boolean manages(Map<String, String> namespaceLabels) {
        String name = namespaceLabels.getOrDefault("kubernetes.io/metadata.name", "");
        return managedNamespaces != null
                ? managedNamespaces.matches(namespaceLabels)
                : !name.equals("kube-system") && !name.equals(key.namespace());
    }

    /** What Kueue charges for a pod with this request. */
    public Resources charge(Resources request) {
        Resources counted = request;
        for (String resource : request.names()) {
            if (excludedPrefixes.stream().anyMatch(resource::startsWith)) {
                counted = counted.without(resource);
            }
        }
        Resources kept = counted;
        Resources added = Resources.NONE;
        for (Transformation rule : transformations) {
            long factor = request.has(rule.multiplyBy())
                    ? request.get(rule.multiplyBy()).units()
                    : 1;
            long input = counted.get(rule.input()).times(factor).millis();
            for (String output : rule.outputs().names()) {
                long amount = (long)
                        Math.ceil(input / 1000.0 * rule.outputs().get(output).millis());
                added = added.plus(Resources.of(Map.of(output, new Quantity(amount, false))));
            }
            kept = rule.replacesInput() ? kept.without(rule.input()) : kept;
        }
        return kept.plus(added);
    }
}
