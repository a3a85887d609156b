package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.engine.admission.PodAdmission;
import io.schedlint.engine.kinds.QueueIntegration;
import io.schedlint.model.Kind;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.KueueConfiguration;
import io.schedlint.model.queue.ResourceGroup;
import io.schedlint.model.workload.QueueRequest;
import io.schedlint.model.workload.Workload;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One pod set as Kueue sees it.
 *
 * @param perPod what is charged to quota for each pod
 * @param pod the pod that would be created, whose size counts on the nodes of a topology
 */
record PodSetRequest(
        String name,
        int count,
        Resources perPod,
        NodeRules rules,
        QueueRequest.@Nullable TopologyRequest topology,
        Pod pod) {

    /**
     * @param isLenient whether to take the smallest charge and the most tolerations that are plausible, as a proof must
     */
    static PodSetRequest of(
            ClusterView view,
            Workload set,
            int count,
            QueueMembership membership,
            ClusterQueue queue,
            boolean isLenient) {
        Pod pod = PodAdmission.admit(view, set, Assumptions.likeliest(view, set.namespace(), true), null)
                .pod();
        Resources request = pod.spec().sizing().request();
        NodeRules rules = pod.spec().nodeRules();
        if (membership.unit() == QueueIntegration.Unit.WHOLE && !set.isBarePod()) {
            // Kueue sees the template, to which admission has added nothing yet.
            Resources other = withDefaultsFirst(view, set, pod.spec().sizing());
            request = isLenient ? request.minus(request.minus(other)) : request.max(other);
            rules = set.template().spec().nodeRules();
        } else if (isLenient) {
            rules = rules.plusTolerations(
                    view.additionsPossibleIn(set.namespace()).tolerations());
        }
        return new PodSetRequest(
                set.source().name(),
                count,
                charge(request, membership.configuration(), queue),
                rules,
                set.queueRequest().topology(),
                pod);
    }

    /** Some versions of Kueue charge a LimitRange's default request even for a container that has a limit. */
    private static Resources withDefaultsFirst(ClusterView view, Workload set, Sizing admitted) {
        Resources defaults = view.list(Kind.LIMIT_RANGE, set.namespace(), LimitRange.class).stream()
                .flatMap(range -> range.items().stream())
                .filter(item -> item.type().equals("Container"))
                .map(LimitRange.Item::defaultRequestInEffect)
                .reduce(Resources.NONE, Resources::orElse);
        UnaryOperator<List<Container>> defaulted = containers -> containers.stream()
                .map(each -> each.withResources(each.requests().orElse(defaults).orElse(each.limits()), each.limits()))
                .toList();
        Sizing written = set.template().spec().sizing();
        return Sizing.of(
                        defaulted.apply(written.containers()),
                        defaulted.apply(written.initContainers()),
                        admitted.podRequests(),
                        admitted.podLimits(),
                        admitted.overhead())
                .request();
    }

    private static Resources charge(Resources request, @Nullable KueueConfiguration configuration, ClusterQueue queue) {
        Map<String, Quantity> charged =
                new HashMap<>((configuration == null ? request : configuration.charge(request)).amounts());
        charged.values().removeIf(Quantity::isZero);
        if (configuration != null && configuration.ignoresUncoveredResources()) {
            charged.keySet().removeIf(resource -> !queue.covers(resource));
        }
        if (queue.covers(Resources.PODS)) {
            charged.put(Resources.PODS, Quantity.of(1));
        }
        return Resources.of(charged);
    }

    PodSetRequest withCount(int pods) {
        return new PodSetRequest(name, pods, perPod, rules, topology, pod);
    }

    boolean needs(ResourceGroup group) {
        return count > 0 && group.resources().stream().anyMatch(perPod::has);
    }

    /** The usage of earlier pod sets, plus what this one takes of the group's resources from a flavor. */
    Map<FlavorResource, Long> addedTo(Map<FlavorResource, Long> earlier, ResourceGroup group, String flavor) {
        Map<FlavorResource, Long> usage = new LinkedHashMap<>(earlier);
        for (String resource : group.resources()) {
            if (perPod.has(resource)) {
                usage.merge(
                        new FlavorResource(flavor, resource),
                        perPod.get(resource).times(count).millis(),
                        Saturating::add);
            }
        }
        return usage;
    }
}
