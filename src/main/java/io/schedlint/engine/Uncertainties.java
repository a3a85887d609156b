package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.engine.queue.QueueMembership;
import io.schedlint.engine.refusal.Refusal;
import io.schedlint.filter.FitError;
import io.schedlint.filter.devices.DeviceUncertainty;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.workload.OperatorPodSet;
import io.schedlint.model.workload.Unmodelled;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * The reasons why the engine cannot be sure of its answer about a pod.
 *
 * @param inventedNodes whether the nodes only represent those of another cluster, which does the scheduling
 * @param unreadable the kinds that matter to this pod and could not be read
 * @param unreadableObjects the individual objects that matter to it and could not be read
 * @param unmodelled the fields that schedlint does not simulate and that take effect in this cluster's version
 */
public record Uncertainties(
        boolean otherScheduler,
        boolean gated,
        List<DeviceUncertainty> devices,
        boolean noNodes,
        boolean inventedNodes,
        Set<Kind> unreadable,
        List<UnreadableObject> unreadableObjects,
        List<Unmodelled> unmodelled) {
    private static final String GKE_SCHEDULER = "gke.io/optimize-utilization-scheduler";

    public static Uncertainties about(ClusterView view, Attempt today, boolean isFromFile) {
        AdmittedPod admitted = today.placement().admitted();
        List<DeviceUncertainty> devices =
                today.placement().chain().devices().needs().uncertainties();
        PodSpec spec = admitted.pod().spec();
        boolean isDefault = isDefaultScheduler(view, spec.schedulerName())
                || !spec.nodeRules().nodeName().isEmpty();
        return new Uncertainties(
                !isDefault,
                !spec.schedulingGates().isEmpty(),
                devices.isEmpty()
                        ? List.of()
                        : devices.stream()
                                .filter(uncertainty -> uncertainty.holdsIfPlaced()
                                        || today.progress().pending() != null)
                                .distinct()
                                .toList(),
                view.nodes().size() == 0,
                view.platform().hasFakeNodes(),
                view.unreadable().isEmpty() ? Set.of() : unreadable(view, today),
                UnreadableDependencies.of(view, today),
                unmodelled(view, today, isFromFile));
    }

    private static List<Unmodelled> unmodelled(ClusterView view, Attempt today, boolean isFromFile) {
        AdmittedPod admitted = today.placement().admitted();
        Workload workload = admitted.workload();
        List<Unmodelled> unmodelled = new ArrayList<>(workload.template().unmodelled());
        unmodelled.removeIf(found ->
                !takesEffect(view, found, isFromFile || !admitted.kind().finishesPodByPod())
                        || (found.onlyInUpdates() && !changesTemplate(view, workload)));
        if (today.progress().wanted() == 0) {
            // There is no failure to doubt, but a field that is not known may ask for pods.
            unmodelled.replaceAll(found -> found.reach() == Unmodelled.Reach.OPERATOR_FIELD
                    ? new Unmodelled(found.pointer(), found.what(), Unmodelled.Reach.EVERYTHING)
                    : found);
        }
        if (!today.progress().isComplete() && today.progress().placed() > 0 && takesOverPods(view, workload)) {
            unmodelled.add(new Unmodelled(
                    "/spec/workloadRef/scaleDown",
                    "only some of them fit until the referenced Deployment scales down, by one pod for each new pod that is ready",
                    Unmodelled.Reach.HOLDS_BACK));
        }
        return unmodelled;
    }

    private static boolean changesTemplate(ClusterView view, Workload workload) {
        Workload stored = view.workload(workload.key());
        Workload set = stored == null ? null : stored.partLike(workload);
        return set != null
                && !workload.template().revision().keeps(set.template().revision());
    }

    private static boolean takesOverPods(ClusterView view, Workload workload) {
        OperatorPodSet operated = workload.operated();
        ObjectKey key = operated != null && operated.has(OperatorPodSet.Rule.REPLACES_SOURCE_PODS)
                ? operated.templateSource()
                : null;
        Workload source = key == null ? null : view.workload(key);
        return source != null && !Objects.equals(source.podSets().get(0).replicas(), 0);
    }

    public static boolean isDefaultScheduler(ClusterView view, String name) {
        return name.equals(PodSpec.DEFAULT_SCHEDULER)
                || name.equals(GKE_SCHEDULER)
                || view.settings().schedulerNames().contains(name);
    }

    public boolean any() {
        return nodesAreUnknown() || gated || !devices.isEmpty() || !unreadable.isEmpty() || !unmodelled.isEmpty();
    }

    /** Whether nothing can be said about which nodes fit the pod, not even that none does. */
    public boolean nodesAreUnknown() {
        return podsAreUnknown()
                || otherScheduler
                || noNodes
                || inventedNodes
                || unreadable.contains(Kind.NODE)
                || unreadable.contains(Kind.RUNTIME_CLASS);
    }

    /** Whether it is not even known which pods will be created. */
    public boolean podsAreUnknown() {
        return !unreadableObjects.isEmpty()
                || (!unmodelled.isEmpty()
                        && unmodelled.stream()
                                .anyMatch(found -> found.reach() != Unmodelled.Reach.HOLDS_BACK
                                        && found.reach() != Unmodelled.Reach.OPERATOR_FIELD
                                        && found.reach() != Unmodelled.Reach.NEEDS_FEATURE));
    }

    /** @param mayBeQueued false for a Job that Kueue has seen, since Kueue suspends it until it is admitted */
    private static boolean takesEffect(ClusterView view, Unmodelled found, boolean mayBeQueued) {
        return switch (found.reach()) {
            case NEEDS_FEATURE -> view.has(Behaviour.NODES_DECLARE_FEATURES);
            case QUEUED -> mayBeQueued && !QueueMembership.isKueueInView(view);
            case UNKNOWN_FIELD -> !view.version().isKnown();
            case HOLDS_BACK, EVERYTHING, UNKNOWN_VALUE, OPERATOR_FIELD, TEMPLATE_NOT_FOUND -> true;
        };
    }

    private static Set<Kind> unreadable(ClusterView view, Attempt today) {
        Set<Kind> needed = neededKinds(view, today);
        needed.retainAll(view.unreadable());
        return needed;
    }

    /** The kinds that the verdict on this pod may depend on. */
    static Set<Kind> neededKinds(ClusterView view, Attempt today) {
        AdmittedPod admitted = today.placement().admitted();
        PodSpec spec = admitted.pod().spec();
        Set<Kind> needed = new TreeSet<>(List.of(
                Kind.NODE,
                admitted.pod().key().kind(),
                Kind.RESOURCE_QUOTA,
                Kind.LIMIT_RANGE,
                admitted.workload().kind()));
        Kind child = admitted.kind().child();
        // A workload that does not start at once, such as a CronJob, has no pods to look up.
        if (child != null && admitted.kind().startsAtOnce()) {
            needed.add(child);
        }
        if (admitted.refusals()
                .contains(
                        new Refusal.Missing(Kind.PRIORITY_CLASS, spec.priority().className()))) {
            needed.add(Kind.PRIORITY_CLASS);
        }
        if (admitted.refusals().contains(new Refusal.Missing(Kind.RUNTIME_CLASS, spec.runtimeClassName()))) {
            needed.add(Kind.RUNTIME_CLASS);
        }
        if (spec.podRules().crossesNamespaces()) {
            needed.add(Kind.NAMESPACE);
        }
        if (!admitted.pod().claimNames().isEmpty()) {
            needed.addAll(List.of(
                    Kind.PERSISTENT_VOLUME_CLAIM,
                    Kind.PERSISTENT_VOLUME,
                    Kind.STORAGE_CLASS,
                    Kind.CSI_NODE,
                    Kind.CSI_DRIVER,
                    Kind.CSI_STORAGE_CAPACITY));
        }
        needed.addAll(today.placement().chain().devices().needs().unreadable());
        FitError pending = today.progress().pending();
        if (pending != null
                && pending.rejections().stream()
                        .anyMatch(found -> found.reason() == Reason.INSUFFICIENT
                                && PodDeviceClaims.mayHaveClass(view, found.subject()))) {
            needed.add(Kind.DEVICE_CLASS);
        }
        return needed;
    }
}
