package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Container;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads pods that exist. */
public final class Pods {
    public static final WatchedKind POD = WatchedKind.namespaced(Kind.POD, "pods")
            .required()
            .workloadSchema(KindSchemas.POD)
            .selecting("status.phase!=Succeeded,status.phase!=Failed")
            .keeps(Metadata.OF_WORKLOADS + PodSpecs.FIELDS_OF_POD + """
                    metadata{labels creationTimestamp} status{phase nominatedNodeName resources{requests} allocatedResources
                    conditions{?Ready ?PodScheduled ?PodResizePending type status reason message}
                    containerStatuses{name resources{requests} allocatedResources state{waiting{reason} running{}}}
                    initContainerStatuses{name resources{requests} allocatedResources state{waiting{reason} running{}}}}""")
            .digests(() -> AutoscalerArguments.FIELDS)
            .saving(Pod.class, AutoscalerArguments::save)
            .unknownWithout("how much room is free, or which pods the affinity and spread rules match")
            .readBy(Pods::read);

    private Pods() {}

    /** Null for a pod that has finished. */
    static @Nullable Pod read(ObjectKey key, Field pod, Interner interner) {
        String phase = pod.get("status").get("phase").text();
        if (phase.equals("Succeeded") || phase.equals("Failed")) {
            return null;
        }
        String nodeName = pod.get("spec").get("nodeName").word();
        Owner owner = Metadata.owner(pod);
        Field ready = Metadata.condition(pod, "Ready");
        return new Pod(
                key.namespace(),
                key.name(),
                interner.share(Metadata.labels(pod)),
                whileResizing(PodSpecs.ofPod(pod, container -> whileResizing(container, pod), interner), pod),
                owner == null ? null : interner.share(owner),
                nodeName,
                ready.isPresent() ? Metadata.isTrue(ready) : phase.equals("Running"),
                Metadata.isDeleting(pod),
                false,
                nodeName.isEmpty() ? waiting(pod) : phase.equals("Pending") ? starting(pod) : null,
                Metadata.ignoredCodes(pod),
                AutoscalerArguments.read(pod));
    }

    private static Pod.Waiting waiting(Field pod) {
        return new Pod.Waiting(
                Objects.requireNonNullElse(Metadata.created(pod), Instant.EPOCH),
                Metadata.condition(pod, "PodScheduled").get("message").word(),
                pod.get("status").get("nominatedNodeName").word());
    }

    /** Null unless the kubelet says what it waits for. Its message is not kept, because it names images and Secrets. */
    private static Pod.@Nullable Waiting starting(Field pod) {
        List<Field> statuses =
                new ArrayList<>(pod.at("/status/initContainerStatuses").elements());
        statuses.addAll(pod.at("/status/containerStatuses").elements());
        boolean isAnyRunning =
                statuses.stream().anyMatch(status -> status.at("/state/running").isPresent());
        for (Field status : statuses) {
            String reason = status.at("/state/waiting/reason").text();
            // While an init container is running, the other containers are only waiting for it.
            if (!reason.isEmpty() && !(isAnyRunning && reason.equals("PodInitializing"))) {
                return new Pod.Waiting(
                        Objects.requireNonNullElse(Metadata.created(pod), Instant.EPOCH),
                        "container " + status.get("name").text() + " is waiting: " + reason,
                        "");
            }
        }
        return null;
    }

    /** During a resize, the scheduler counts the largest of the desired, allocated and actual requests. */
    private static Container whileResizing(Container container, Field pod) {
        Field statuses = pod.get("status").get(container.sidecar() ? "initContainerStatuses" : "containerStatuses");
        for (Field status : statuses.elements()) {
            if (status.get("resources").isPresent() && status.get("name").text().equals(container.name())) {
                return container.withResources(counted(container.requests(), status, pod), container.limits());
            }
        }
        return container;
    }

    /** The same for a pod's own resources. Its status has them only where they can be resized, by default from 1.36. */
    private static PodSpec whileResizing(PodSpec spec, Field pod) {
        Sizing sizing = spec.sizing();
        if (sizing.podRequests().isEmpty() || !pod.at("/status/resources").isPresent()) {
            return spec;
        }
        Resources counted = counted(sizing.podRequests(), pod.get("status"), pod);
        Resources requests = sizing.podRequests();
        for (String name : requests.names()) {
            requests = counted.has(name) ? requests.with(name, counted.get(name)) : requests;
        }
        return requests.equals(sizing.podRequests())
                ? spec
                : spec.withSizing(Sizing.of(
                        sizing.containers(), sizing.initContainers(), requests, sizing.podLimits(), sizing.overhead()));
    }

    private static Resources counted(Resources desired, Field status, Field pod) {
        Resources held = status.at("/resources/requests")
                .resources()
                .max(status.get("allocatedResources").resources());
        boolean isInfeasible =
                Metadata.condition(pod, "PodResizePending").get("reason").text().equals("Infeasible");
        return isInfeasible ? held : desired.max(held);
    }
}
