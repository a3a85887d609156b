package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.advice.text.UnreadableObjects;
import io.schedlint.engine.Uncertainties;
import io.schedlint.engine.admission.Assumptions;
import io.schedlint.filter.devices.DeviceUncertainty;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceRequest;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.result.Code;
import io.schedlint.model.workload.Unmodelled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Explains what keeps the verdict from being certain. */
final class UncertaintyCauses {
    private static final String DECLARE =
            "if this pod gets the same change, declare it under podAdditions in schedlint's settings";

    private UncertaintyCauses() {}

    static List<Cause> explain(Evidence evidence) {
        Uncertainties uncertainties = evidence.assessment().uncertainties();
        PodSpec spec = evidence.pod().spec();
        List<Cause> causes = new ArrayList<>();
        if (uncertainties.otherScheduler()) {
            causes.add(
                    Cause.of(Code.OTHER_SCHEDULER, evidence.field("schedulerName"))
                            .involving(spec.schedulerName())
                            .saying("the pod uses the scheduler %s, which schedlint does not simulate"
                                    .formatted(spec.schedulerName()))
                            .hint(
                                    "if that is the default scheduler under another name, list it under schedulerNames in schedlint's settings"));
        }
        if (uncertainties.gated()) {
            causes.add(Cause.of(Code.SCHEDULING_GATES, evidence.field("schedulingGates"))
                    .saying("the scheduler ignores the pod while it has the scheduling "
                            + Prose.named("gate", spec.schedulingGates()))
                    .hint("the gate's controller decides when the pod runs, and may change where"));
        }
        uncertainties.devices().stream()
                .limit(Prose.MOST_LISTED)
                .forEach(uncertainty -> causes.add(Cause.of(
                                Code.RESOURCE_CLAIMS,
                                uncertainty.index() < 0
                                        ? evidence.specField()
                                        : evidence.field("resourceClaims/" + uncertainty.index()))
                        .saying(describe(uncertainty))
                        .hint("if the pod stays Pending, read its events and the status of its ResourceClaims")));
        uncertainties.unmodelled().stream().limit(Prose.MOST_LISTED).forEach(found -> causes.add(of(found)));
        if (evidence.assessment().failsOnGuessedTemplate()
                && uncertainties.unmodelled().stream()
                        .noneMatch(found -> found.reach() == Unmodelled.Reach.OPERATOR_FIELD)) {
            causes.add(Cause.of(Code.NOT_MODELLED, evidence.workload().source().template())
                    .saying(
                            "the other findings apply only if the operator of %s creates a pod from this template, and schedlint cannot tell whether it does"
                                    .formatted(evidence.workload().kind().title()))
                    .hint("if it does, declare the kind under workloadKinds in schedlint's settings"));
        }
        if (uncertainties.inventedNodes()) {
            causes.add(Cause.of(Code.VIEW_INCOMPLETE, "")
                    .involving("vcluster")
                    .saying(
                            "this is a virtual cluster: its nodes are not real, and the host cluster schedules the pods")
                    .hint("check against the host cluster, or have vcluster sync the real nodes"));
        }
        uncertainties.unreadableObjects().stream().limit(Prose.MOST_LISTED).forEach(object -> causes.add(of(object)));
        if (!uncertainties.unreadable().isEmpty()) {
            String kinds = uncertainties.unreadable().stream().map(Kind::title).collect(Collectors.joining(", "));
            causes.add(Cause.of(Code.VIEW_INCOMPLETE, "")
                    .involving(kinds)
                    .saying("the verdict depends on kinds that schedlint could not read: " + kinds)
                    .hint("allow schedlint to list those kinds, or add them to the snapshot"));
        } else if (uncertainties.noNodes()) {
            causes.add(Cause.of(Code.VIEW_INCOMPLETE, "")
                    .involving(Kind.NODE.title(), 0)
                    .saying("the cluster has no nodes to check the workload against")
                    .hint("check that this is the cluster or snapshot that you meant"));
        }
        Assumptions cure = evidence.assessment().cure();
        if (cure != null && cure.uncertainty() != Assumptions.Uncertainty.POD_MAY_DIFFER) {
            causes.add(Cause.of(Code.POD_ALTERED, evidence.specField())
                    .saying(alteration(
                            cure,
                            evidence.revealsOtherNamespaces()
                                    || evidence.view()
                                            .pods()
                                            .namespaces()
                                            .contains(evidence.workload().namespace())))
                    .hint(hint(cure)));
        }
        causes.addAll(OperatorCauses.explain(evidence));
        return causes;
    }

    static Cause ofContainersSeenElsewhere(Evidence evidence) {
        return Cause.of(Code.POD_ALTERED, evidence.specField())
                .saying(
                        "the pod fits as it is written, but not with the containers that are injected into pods like it in another namespace")
                .hint("run schedlint check to see their names; " + DECLARE);
    }

    private static String describe(DeviceUncertainty uncertainty) {
        if (uncertainty instanceof DeviceUncertainty.AllocationMayBeOff off) {
            return "Kubernetes %s drops resourceClaims unless dynamic resource allocation is switched on, and the cluster has no DeviceClass to show that it is; if it is off, the pod starts without its devices"
                    .formatted(off.version());
        }
        if (uncertainty instanceof DeviceUncertainty.SchedulerSkipped) {
            return "a pod with nodeName skips the scheduler, so nothing allocates or reserves its ResourceClaims; select the node by its label instead";
        }
        if (uncertainty instanceof DeviceUncertainty.NoSource empty) {
            return "the resourceClaims entry %s names neither a ResourceClaim nor a ResourceClaimTemplate"
                    .formatted(empty.entry());
        }
        if (uncertainty instanceof DeviceUncertainty.TooManyRequests many) {
            return "the pod has %s or more requests for devices, which is more than schedlint simulates"
                    .formatted(many.limit());
        }
        if (uncertainty instanceof DeviceUncertainty.UnmodelledRequest found) {
            DeviceRequest request = found.request();
            return "request %s of %s %s, which schedlint does not simulate"
                    .formatted(request.name(), found.claim().title(), request.unmodelled());
        }
        if (uncertainty instanceof DeviceUncertainty.SelectorNotEvaluated selector) {
            ObjectKey owner = selector.owner();
            return "a selector of %s %s could not be evaluated: %s"
                    .formatted(
                            owner.kind().title(),
                            owner.name(),
                            selector.result().problem());
        }
        Device device = ((DeviceUncertainty.UnmodelledDevice) uncertainty).device();
        return "the pod may need a device like %s of %s, which %s; schedlint does not simulate that"
                .formatted(device.id().name(), device.id().driver(), device.unmodelled());
    }

    private static Cause of(UnreadableObject object) {
        return Cause.of(Code.VIEW_INCOMPLETE, "")
                .involving(UnreadableObjects.name(object.key()), object.reason())
                .saying("the verdict depends on " + UnreadableObjects.describe(object))
                .hint(UnreadableObjects.remedy(object));
    }

    private static Cause of(Unmodelled found) {
        return found.reach() == Unmodelled.Reach.QUEUED
                ? Cause.of(Code.QUEUED, found.pointer())
                        .saying("Kueue holds the workload in the queue " + found.what()
                                + ", and decides when and where it runs")
                        .hint(
                                "if it stays there, read the status of its Workload: kubectl get workloads.kueue.x-k8s.io")
                : Cause.of(Code.NOT_MODELLED, found.pointer())
                        .saying("schedlint cannot tell whether the pods will run: " + found.what())
                        .hint(
                                found.reach() == Unmodelled.Reach.OPERATOR_FIELD
                                        ? "check the field's spelling; it may also be newer than this version of schedlint"
                                        : "if the pods stay Pending, read their events");
    }

    private static String alteration(Assumptions cure, boolean mayName) {
        return switch (cure.uncertainty()) {
            case NAMESPACE_SELECTOR_IS_OFF ->
                "the other findings apply only if the API server enforces the namespace's node-selector annotation, which it does not by default";
            case NAMESPACE_TOLERATIONS_ARE_ON ->
                "the pod may still run if the API server applies the namespace's defaultTolerations annotation, which it does not by default";
            case CONTAINERS_ARE_INJECTED ->
                "the other findings apply only if the pod gets the injected "
                        + Prose.named(
                                "container",
                                cure.additions().injected().all().stream()
                                        .map(Container::name)
                                        .toList())
                        + ", which similar running pods have although their templates do not";
            case TOLERATIONS_ARE_INJECTED ->
                "running pods have tolerations that their templates lack, and those would improve this pod's verdict";
            case SELECTOR_IS_INJECTED ->
                "running pods have a node selector that their templates lack, and it would improve this pod's verdict";
            case SCHEDULER_IS_INJECTED ->
                "running pods use " + (mayName ? cure.additions().schedulerName() : "another scheduler")
                        + " although their templates do not say so, and schedlint does not simulate that scheduler";
            case ANOTHER_LIMIT_RANGE_IS_FIRST ->
                "the namespace's LimitRanges give different defaults, and the API server applies them in no fixed order";
            case NONE, POD_MAY_DIFFER ->
                throw new IllegalArgumentException(cure.uncertainty() + " is not explained here");
        };
    }

    private static String hint(Assumptions cure) {
        return switch (cure.uncertainty()) {
            case NAMESPACE_SELECTOR_IS_OFF -> "set podNodeSelector to true or false in schedlint's settings";
            case ANOTHER_LIMIT_RANGE_IS_FIRST -> "set the requests and limits explicitly, or keep only one LimitRange";
            default -> DECLARE;
        };
    }
}
