package io.schedlint.advice.devices;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Remedies;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.NodeRequirement;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.devices.SelectorMatches;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.devices.AllocationError;
import io.schedlint.filter.devices.DeviceRequestOption;
import io.schedlint.filter.devices.DevicesByNode;
import io.schedlint.filter.devices.DynamicResources;
import io.schedlint.filter.devices.PodDeviceClaim;
import io.schedlint.filter.framework.Bound;
import io.schedlint.model.device.Device;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Explains ResourceClaims that could not be allocated on the pod's nodes even if every device were free. */
public final class DeviceCauses {
    private final Evidence evidence;
    private final DynamicResources devices;
    private final DevicesByNode byNode;
    private final NodeSet nodes;

    private DeviceCauses(Evidence evidence) {
        this.evidence = evidence;
        devices = evidence.chain().devices();
        byNode = devices.byNode();
        nodes = evidence.candidateNodes().nodes;
    }

    public static List<Cause> explain(Evidence evidence) {
        return evidence.chain().devices().needs().all().isEmpty()
                        || evidence.candidateNodes().nodes.isEmpty()
                ? List.of()
                : new DeviceCauses(evidence).explain();
    }

    private List<Cause> explain() {
        NodeSet fitting = nodes.where(byNode::fits);
        List<Cause> causes = new ArrayList<>();
        NodeSet unserved = nodes.within(evidence.candidateNodes().required).minus(fitting);
        if (!fitting.isEmpty() && !unserved.isEmpty()) {
            causes.add(lacking(unserved));
        } else if (fitting.isEmpty()
                && !devices.inUse().containsAll(devices.needs().all())) {
            causes.addAll(unfit());
        } else if (evidence.podsSharingNodes() > 1) {
            causes.addAll(total(fitting));
        }
        causes.addAll(new DeviceUseCauses(evidence, fitting).explain());
        return causes;
    }

    /** One working alternative satisfies a request, so its alternatives are reported only if all of them fail. */
    private List<Cause> unfit() {
        AllocationError failure = evidence.chain().failure();
        List<PodDeviceClaim> needs = byNode.needsOn(nodes.first());
        List<Cause> causes = new ArrayList<>();
        for (PodDeviceClaim need : needs) {
            List<Cause> own = new ArrayList<>();
            for (List<DeviceRequestOption> choices : need.requests()) {
                List<Cause> each = choices.stream()
                        .map(choice -> alone(new DeviceRequestSubject(evidence, need, choice)))
                        .filter(Objects::nonNull)
                        .toList();
                own.addAll(each.size() == choices.size() ? each : List.of());
            }
            if (own.isEmpty() && nodes.stream().noneMatch(node -> byNode.fits(List.of(need), node))) {
                own.add(new ConstraintCauses(evidence).of(need));
            }
            causes.addAll(failure != null && failure.need().equals(need) ? List.of() : own);
        }
        if (causes.isEmpty() && failure == null) {
            causes.add(Cause.of(Code.DEVICE_COUNT, DeviceRequestSubject.field(evidence, needs.get(0)))
                    .saying(
                            "each of the pod's ResourceClaims could be allocated by itself, but no node that it may use has the devices for all of them")
                    .hint("ask for fewer devices, or add a node that has them all"));
        }
        Set<String> reported = new HashSet<>();
        return causes.stream()
                .filter(cause -> reported.add(cause.message()))
                .limit(Prose.MOST_LISTED + 1)
                .map(cause -> cause.about(Bound.NO_NODE))
                .toList();
    }

    /** Returns null if some node could satisfy the request, were it the pod's only one. */
    private @Nullable Cause alone(DeviceRequestSubject subject) {
        SelectorMatches matches = subject.choice().matches();
        if (matches.isEmpty()) {
            return matches.failsOnAny()
                    ? new DeviceSelectorCauses(subject)
                            .failing(matches.failing().findFirst().orElseThrow())
                    : subject.ofClass().isEmpty()
                            ? unpublished(subject)
                            : new DeviceSelectorCauses(subject).unmatched();
        }
        int best = nodes.stream()
                .boxed()
                .max(Comparator.comparingLong(node -> subject.matchingOn(node).count()))
                .orElseThrow();
        int most = (int) subject.matchingOn(best).count();
        int wanted = Math.max(1, subject.request().count());
        Device model = subject.inventory()
                .device(IntStream.concat(subject.matchingOn(best), matches.possible())
                        .findFirst()
                        .orElseThrow());
        if (most >= wanted || (most > 0 && model.isShareable())) {
            return null;
        }
        NodeSet elsewhere = evidence.nodes()
                .all()
                .minus(nodes)
                .where(node -> subject.matchingOn(node).count() >= wanted);
        String others = elsewhere.isEmpty()
                ? ""
                : evidence.names(elsewhere) + " " + Prose.has(elsewhere.size()) + " enough: let the pod run there, or ";
        Cause cause = most == 0
                ? subject.cause(Code.DEVICE_SELECTOR)
                        .saying("%s asks for %s, and no node that the pod may use has any"
                                .formatted(subject.title(), subject.what()))
                        .hint(others + "add a node that has such devices")
                : subject.cause(Code.DEVICE_COUNT)
                        .saying("%s asks for %s, but no node%s has more than %s (%s)"
                                .formatted(
                                        subject.title(),
                                        subject.what(),
                                        elsewhere.isEmpty() ? "" : " that the pod may use",
                                        most,
                                        evidence.names(NodeSet.of(best))))
                        .hint(others + "ask for fewer devices, since they must all be on one node")
                        .curedBy(fix -> subject.askFor(most, fix));
        return cause.curedBy(fix -> widen(elsewhere, fix))
                .curedBy(fix -> subject.addNodes(
                        NodeSet.of(best),
                        model,
                        wanted - most,
                        ", with " + Prose.count(wanted, subject.noun()) + " of class "
                                + subject.request().className(),
                        fix));
    }

    /** Offers to drop a node requirement that excludes all of the wanted nodes. */
    private void widen(NodeSet wanted, Remedies fix) {
        NodeRequirement.alternatives(evidence).stream()
                .flatMap(List::stream)
                .filter(nodeRequirement -> nodeRequirement.isWritten()
                        && !wanted.isEmpty()
                        && !nodeRequirement.nodes(evidence.nodes()).intersects(wanted))
                .limit(Prose.MOST_LISTED)
                .forEach(nodeRequirement -> fix.concede(
                        "drop the condition " + nodeRequirement,
                        "the pod may run on nodes that do not meet it",
                        nodeRequirement.dropped(fix.patch())));
    }

    private Cause unpublished(DeviceRequestSubject subject) {
        List<String> drivers = subject
                .devices(IntStream.range(0, subject.inventory().size()))
                .stream()
                .map(device -> device.id().driver())
                .distinct()
                .toList();
        return subject.cause(Code.DRIVER_MISSING)
                .saying("no ResourceSlice has a device of the class %s, which the pod asks for"
                        .formatted(subject.request().className()))
                .hint("add nodes that have such devices, or check that their driver is running"
                        + (drivers.isEmpty() ? "" : "; the cluster has devices only from " + Prose.list(drivers)));
    }

    private Cause lacking(NodeSet bare) {
        PodDeviceClaim need = devices.needs().all().get(0);
        return Cause.of(Code.DEVICE_SELECTOR, DeviceRequestSubject.field(evidence, need))
                .saying("%s %s not have the devices that the pod claims"
                        .formatted(evidence.names(bare), Prose.agreeing(bare.size(), "does", "do")))
                .hint(
                        "select only the nodes that have the devices, because the DaemonSet controller ignores ResourceClaims");
    }

    private List<Cause> total(NodeSet fitting) {
        FilterChain idle = new FilterChain(evidence.view().idle(), evidence.pod());
        Headroom headroom = Headroom.ignoringSkew(idle);
        List<PodDeviceClaim> needs = devices.needs().all();
        PodDeviceClaim shared =
                needs.stream().filter(PodDeviceClaim::isShared).findFirst().orElse(null);
        long tied = idle.devices().together(fitting, headroom::room);
        if (shared != null && byNode.isLocal() && tied < evidence.wanted()) {
            return List.of(Cause.of(Code.DEVICE_IN_USE, DeviceRequestSubject.field(evidence, shared))
                    .saying(
                            "all %s pods share %s and so must run on the one node that has its devices, and no such node holds more than %s"
                                    .formatted(evidence.wanted(), shared.claim().title(), tied))
                    .about(Bound.DEVICES)
                    .hint("run fewer pods, or give each pod its own ResourceClaim from a ResourceClaimTemplate"));
        }
        PodDeviceClaim need = needs.stream()
                .filter(each -> !each.isShared() && !each.requests().isEmpty())
                .findFirst()
                .orElse(null);
        long room = byNode.room(fitting);
        if (need == null || room >= evidence.wanted()) {
            return List.of();
        }
        DeviceRequestSubject subject =
                new DeviceRequestSubject(evidence, need, need.requests().get(0).get(0));
        boolean isOneRequest = needs.stream().flatMap(PodDeviceClaim::choices).count() == 1;
        List<Device> all =
                subject.devices(fitting.stream().flatMap(subject::matchingOn).distinct());
        String constraints = need.claim().needs().constraints().stream()
                .map(constraint -> " under " + constraint)
                .collect(Collectors.joining());
        String arithmetic = !isOneRequest
                ? ""
                : ": each pod needs %s%s, and %s %s %s"
                        .formatted(
                                subject.what(),
                                constraints,
                                fitting.size() == 1
                                        ? evidence.names(fitting)
                                        : "the " + fitting.size() + " suitable nodes",
                                Prose.has(fitting.size()),
                                all.size());
        return List.of(subject.cause(Code.DEVICE_COUNT)
                .saying("even if all devices were free, they would be enough for only %s of the %s pods%s"
                        .formatted(room, evidence.wanted(), arithmetic))
                .about(Bound.DEVICES)
                .hint("run fewer pods", "add nodes with such devices")
                .curedBy(fix -> new NewNodes(evidence, fitting, fix).alike()));
    }
}
