package io.schedlint.engine.admission;

import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.policy.LimitRange;
import io.schedlint.model.policy.Quota;
import io.schedlint.model.policy.RuntimeClass;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.OperatorPodSet.Rule;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an operator's configuration or an add-on may do to a pod, unseen by schedlint and in the pod's favor. A failure
 * that these changes would avoid is not proved.
 *
 * @param runtimeClasses those that the operator may give the pod, and that bring tolerations
 * @param mayGetDefaults whether the operator may fill in a request or a limit that a container lacks
 * @param mayLeaveBestEffort whether a quota counts the pod as BestEffort, which a sidecar with requests would end
 * @param unseenSource the resource that supplies the pod's tolerations, if it is not in the view
 * @param foreignResources the pod's resources that another scheduler may provide
 */
public record PossibleChanges(
        List<RuntimeClass> runtimeClasses,
        boolean mayGetDefaults,
        boolean mayLeaveBestEffort,
        @Nullable ObjectKey unseenSource,
        List<String> foreignResources) {
    private static final List<String> DEFAULTED = List.of(Resources.CPU, Resources.MEMORY, Resources.EPHEMERAL_STORAGE);

    private static final Quantity SMALLEST_REQUEST = Quantity.parse("1m");

    public static PossibleChanges of(ClusterView view, Workload workload) {
        PodSpec spec = workload.template().spec();
        OperatorPodSet operated = workload.operated();
        boolean isConfigured = workload.source().has(Rule.HAS_CONFIGURED_DEFAULTS);
        ObjectKey source =
                operated != null && operated.has(Rule.INHERITS_SCHEDULING) ? operated.templateSource() : null;
        return new PossibleChanges(
                isConfigured && spec.runtimeClassName().isEmpty()
                        ? view.list(Kind.RUNTIME_CLASS, "", RuntimeClass.class).stream()
                                .filter(runtime -> !runtime.tolerations().isEmpty())
                                .toList()
                        : List.of(),
                isConfigured && spec.sizing().allContainers().stream().anyMatch(PossibleChanges::statesOneSideOnly),
                !workload.source().isExact() && spec.sizing().isBestEffort() && hasBestEffortQuota(view, workload),
                source != null && view.workload(source) == null ? source : null,
                ForeignResources.among(view, spec.sizing()));
    }

    public boolean any() {
        return !runtimeClasses.isEmpty()
                || mayGetDefaults
                || mayLeaveBestEffort
                || unseenSource != null
                || !foreignResources.isEmpty();
    }

    /** The workload with all the changes made. */
    public Workload applyTo(ClusterView view, Workload workload) {
        PodSpec spec = workload.template().knownSpec();
        List<Toleration> tolerations = new ArrayList<>();
        runtimeClasses.forEach(runtime -> tolerations.addAll(runtime.tolerations()));
        if (unseenSource != null) {
            tolerations.add(Toleration.exists("", ""));
        }
        Resources least = view.list(Kind.LIMIT_RANGE, workload.namespace(), LimitRange.class).stream()
                .flatMap(range -> range.items().stream())
                .filter(item -> item.type().equals("Container"))
                .map(LimitRange.Item::min)
                .reduce(Resources.NONE, Resources::max);
        Sizing sizing = spec.sizing();
        UnaryOperator<List<Container>> changed = containers ->
                containers.stream().map(each -> changed(each, least)).toList();
        return workload.withSpec(spec.withNodeRules(spec.nodeRules().plusTolerations(tolerations))
                .withSizing(Sizing.of(
                        changed.apply(sizing.containers()),
                        changed.apply(sizing.initContainers()),
                        sizing.podRequests(),
                        sizing.podLimits(),
                        sizing.overhead())));
    }

    /** @param least the smallest requests that the namespace allows */
    private Container changed(Container container, Resources least) {
        Resources requests = container.requests();
        Resources limits = container.limits();
        for (String name : mayGetDefaults ? DEFAULTED : List.<String>of()) {
            if (limits.has(name) && !requests.has(name)) {
                requests = requests.with(name, least.get(name));
            } else if (requests.has(name) && !limits.has(name)) {
                limits = limits.with(name, requests.get(name));
            }
        }
        if (mayLeaveBestEffort) {
            requests = requests.with(Resources.CPU, SMALLEST_REQUEST);
        }
        for (String name : foreignResources) {
            requests = requests.without(name);
            limits = limits.without(name);
        }
        return container.withResources(requests, limits);
    }

    private static boolean hasBestEffortQuota(ClusterView view, Workload workload) {
        return view.list(Kind.RESOURCE_QUOTA, workload.namespace(), Quota.class).stream()
                .flatMap(quota -> quota.scopes().stream())
                .anyMatch(scope -> scope.key().equals("BestEffort"));
    }

    private static boolean statesOneSideOnly(Container container) {
        return DEFAULTED.stream()
                .anyMatch(name ->
                        container.requests().has(name) != container.limits().has(name));
    }
}
