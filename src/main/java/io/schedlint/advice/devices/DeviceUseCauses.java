package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.devices.DeviceInventory;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.devices.DevicesByNode;
import io.schedlint.filter.devices.DynamicResources;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.Device;
import io.schedlint.model.device.DeviceClaim;
import io.schedlint.model.device.DeviceReach;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Toleration;
import io.schedlint.model.result.Code;
import io.schedlint.model.result.Fix;
import io.schedlint.model.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains suitable devices that are not available now, since they are allocated, tainted or not published. */
final class DeviceUseCauses {
    private final Evidence evidence;
    private final DynamicResources devices;
    private final NodeSet fitting;
    private final NodeSet rejected;

    /** @param fitting the nodes that would serve the pod with every device free */
    DeviceUseCauses(Evidence evidence, NodeSet fitting) {
        this.evidence = evidence;
        this.fitting = fitting;
        devices = evidence.chain().devices();
        NodeSet without = evidence.candidateNodes().rejectedFor(Reason.NO_DEVICES);
        rejected = evidence.candidateNodes().matters(without) ? without.within(fitting) : NodeSet.NONE;
    }

    List<Cause> explain() {
        List<Cause> causes = new ArrayList<>();
        for (PodDeviceClaim need : devices.needs().all()) {
            if (devices.inUse().contains(need)) {
                tied(need).ifPresent(causes::add);
            } else {
                List<DeviceRequestSubject> subjects = need.choices()
                        .map(choice -> new DeviceRequestSubject(evidence, need, choice))
                        .toList();
                subjects.stream()
                        .flatMap(subject -> held(subject).stream())
                        .findFirst()
                        .ifPresent(causes::add);
                subjects.stream()
                        .flatMap(subject -> tainted(subject).stream())
                        .findFirst()
                        .ifPresent(causes::add);
            }
        }
        unpublished().ifPresent(causes::add);
        return causes;
    }

    private Optional<Cause> tied(PodDeviceClaim need) {
        DeviceClaim claim = devices.ledger().current(need.claim());
        Cause cause = Cause.of(Code.DEVICE_IN_USE, DeviceRequestSubject.field(evidence, need))
                .hint("give each pod its own ResourceClaim from a ResourceClaimTemplate");
        if (need.equals(devices.crowded())) {
            return Optional.of(cause.saying(
                    "%s can be reserved for at most %s pods".formatted(claim.title(), DeviceClaim.MOST_USERS)));
        }
        DeviceReach reach = Objects.requireNonNull(claim.allocation()).reach();
        NodeSet nodes = evidence.nodes()
                .all()
                .where(node -> reach.includes(evidence.nodes().node(node)));
        boolean matters = evidence.chain().feasible().isEmpty()
                && !nodes.covers(evidence.candidateNodes().nodes)
                && !evidence.assessment().isTooLow(Bound.DEVICES);
        List<Pod> users = pods(Stream.of(claim));
        String where = nodes.isEmpty() ? "a node that no longer exists" : evidence.names(nodes);
        String how = !Objects.equals(claim.allocation(), need.claim().allocation())
                ? "is allocated on the node of the first pod, which may be " + where
                : "is allocated" + (users.isEmpty() ? "" : " to " + evidence.names(users)) + " on " + where;
        return !matters
                ? Optional.empty()
                : Optional.of(cause.saying(
                        "%s %s, and the pods that share it can run nowhere else".formatted(claim.title(), how)));
    }

    private Optional<Cause> held(DeviceRequestSubject subject) {
        int[] matching =
                rejected.stream().flatMap(subject::matchingOn).distinct().toArray();
        Set<ObjectKey> own = evidence.ownPods().all().stream()
                .flatMap(pod -> evidence.view().devices().allocations().of(pod).stream())
                .map(DeviceClaim::key)
                .collect(Collectors.toSet());
        List<DeviceClaim> holders = IntStream.of(matching)
                .mapToObj(devices.ledger()::holder)
                .filter(claim -> claim != null && !own.contains(claim.key()))
                .toList();
        if (holders.isEmpty() || subject.request().isAdmin()) {
            return Optional.empty();
        }
        List<Pod> pods = pods(holders.stream());
        int placed = evidence.placedOnSameNodes();
        boolean outranks = pods.stream()
                .anyMatch(pod -> pod.spec().priority().rank()
                        < evidence.pod().spec().priority().rank());
        return Optional.of(subject.cause(Code.DEVICE_IN_USE)
                .saying("%s asks for %s, but %s%s of the %s on %s %s held by %s"
                        .formatted(
                                subject.title(),
                                subject.what(),
                                placed > 0 ? "too few are left after placing " + Prose.count(placed, "pod") + ": " : "",
                                holders.size(),
                                matching.length,
                                evidence.names(rejected),
                                Prose.is(holders.size()),
                                pods.isEmpty() ? "other ResourceClaims" : evidence.names(pods)))
                .hint("wait until the devices are free, or add nodes with such devices"
                        + (outranks
                                ? "; a higher priority does not help, because the scheduler does not preempt pods to free devices"
                                : ""))
                .curedBy(fix -> new NewNodes(evidence, fitting, fix).alike()));
    }

    private Optional<Cause> tainted(DeviceRequestSubject subject) {
        List<Device> closed = !evidence.view().has(Behaviour.DEVICES_HAVE_TAINTS)
                ? List.of()
                : subject.devices(rejected.stream().flatMap(subject::matchingOn).distinct()).stream()
                        .filter(device -> subject.request().barrier(device) != null)
                        .toList();
        if (closed.isEmpty()) {
            return Optional.empty();
        }
        Taint taint = Objects.requireNonNull(subject.request().barrier(closed.get(0)));
        List<Device> alike = closed.stream()
                .filter(device -> device.taints().contains(taint))
                .toList();
        Toleration toleration = new Toleration(taint.key(), Toleration.Match.EQUAL, taint.value(), taint.effect());
        return Optional.of(subject.cause(Code.DEVICE_UNAVAILABLE)
                .saying("%s asks for %s, but %s that it could use %s tainted %s"
                        .formatted(
                                subject.title(),
                                subject.what(),
                                DeviceRequestSubject.countAndNodes(alike),
                                Prose.is(alike.size()),
                                taint))
                .hint("wait until the driver or the DeviceTaintRule's owner removes the taint")
                .curedBy(fix -> subject.change(
                        fix,
                        Fix.Rank.CONCESSION,
                        "with a toleration for " + taint,
                        "the pod may get an unhealthy device",
                        request -> request.withTolerations(
                                Stream.concat(request.tolerations().stream(), Stream.of(toleration))
                                        .toList())))
                .curedBy(fix -> new NewNodes(evidence, fitting, fix).alike()));
    }

    /** Explains why more devices may soon be published, although the present ones are not enough. */
    private Optional<Cause> unpublished() {
        DevicesByNode byNode = devices.byNode();
        if (evidence.assessment().verdict() == Verdict.NEVER || !evidence.candidateNodes().areTooFew) {
            return Optional.empty();
        }
        return evidence.chain().eligible().stream()
                .mapToObj(node -> {
                    DeviceInventory.Unsettled pool = byNode.unsettledOn(node);
                    int twin = byNode.peerWithMoreDevices(node);
                    String name = evidence.nodes().node(node).name();
                    return pool != null
                            ? "the device pool %s/%s on %s %s"
                                    .formatted(
                                            pool.driver(),
                                            pool.pool(),
                                            name,
                                            pool.isInvalid() ? "lists a device twice" : "lacks a ResourceSlice")
                            : twin >= 0
                                    ? "%s publishes fewer devices than %s, which is of the same type"
                                            .formatted(
                                                    name,
                                                    evidence.nodes().node(twin).name())
                                    : byNode.isGpuNodeWithoutSlices(node)
                                            ? name + " seems to have a GPU, but publishes no device"
                                            : "";
                })
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(
                        text -> Cause.of(
                                        Code.DEVICE_UNAVAILABLE,
                                        DeviceRequestSubject.field(
                                                evidence, devices.needs().all().get(0)))
                                .saying(text)
                                .hint(
                                        "check the log of the driver on that node; it may publish more devices once it is healthy"));
    }

    private List<Pod> pods(Stream<DeviceClaim> claims) {
        return claims.flatMap(claim -> claim.users().stream()
                        .map(name -> new ObjectKey(Kind.POD, claim.key().namespace(), name)))
                .distinct()
                .map(key -> evidence.view().find(key, Pod.class))
                .filter(Objects::nonNull)
                .toList();
    }
}
