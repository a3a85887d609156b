package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.evidence.Evidence;
import io.schedlint.advice.evidence.RequestShare;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Bound;
import io.schedlint.filter.framework.Reason;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.List;

/** Explains host ports that other pods hold, or that leave too few nodes for the replicas. */
final class PortCauses {
    private PortCauses() {}

    static List<Cause> explain(Evidence evidence) {
        List<HostPort> ports = evidence.pod().spec().sizing().hostPorts();
        NodeSet nodes = evidence.candidateNodes().countable;
        if (ports.isEmpty() || nodes.isEmpty()) {
            return List.of();
        }
        List<Cause> causes = new ArrayList<>();
        String origin = evidence.written().hostNetwork() ? " (hostNetwork makes every container port a host port)" : "";
        if (nodes.size() < evidence.podsSharingNodes()) {
            String places = Prose.count(nodes.size(), "node");
            causes.add(Cause.of(Code.HOST_PORT, field(evidence, ports.get(0)))
                    .saying("host port %s%s allows one pod per node, but the %s pods can use only %s"
                            .formatted(ports.get(0), origin, evidence.wanted(), places))
                    .about(Bound.ONE_PER_NODE)
                    .hint("run fewer pods", "add nodes; a Service needs no host port"));
        }
        List<HostPort> taken = !evidence.candidateNodes().matters(Reason.PORT_TAKEN)
                ? List.of()
                : ports.stream()
                        .distinct()
                        .filter(port -> !holders(evidence, List.of(port)).isEmpty())
                        .toList();
        if (!taken.isEmpty()) {
            List<Pod> holders = holders(evidence, taken);
            String which = Prose.named(
                            "host port", taken.stream().map(HostPort::toString).toList())
                    + origin;
            String places =
                    Prose.count(holders.stream().map(Pod::heldNode).distinct().count(), "node");
            // A DaemonSet or static pod always gets the port first, unless this pod is a DaemonSet's too.
            boolean isHeldForGood = holders.stream().allMatch(Pod::belongsToItsNode)
                    && !nodes.intersects(evidence.candidateNodes().required);
            Bound bound = evidence.assessment().isTooLow(Bound.NO_NODE) ? Bound.NO_NODE : Bound.ONE_PER_NODE;
            causes.add(Cause.of(Code.HOST_PORT, field(evidence, taken.get(0)))
                    .saying("%s %s held by %s on %s that the pod may use"
                            .formatted(which, Prose.is(taken.size()), evidence.names(holders), places))
                    .about(isHeldForGood ? bound : null)
                    .hint("choose another port, or remove the pods that use it"));
        }
        causes.replaceAll(cause -> cause.curedBy(fix -> new NewNodes(evidence, nodes, fix).alike()));
        return causes;
    }

    private static List<Pod> holders(Evidence evidence, List<HostPort> ports) {
        List<Pod> holders = new ArrayList<>();
        for (HostPort port : ports) {
            evidence.view().pods().holdingPort(port.port()).stream()
                    .filter(pod -> pod.spec().sizing().hostPorts().stream().anyMatch(port::conflictsWith))
                    .forEach(holders::add);
        }
        return evidence.others(holders, evidence.candidateNodes().nodes);
    }

    private static String field(Evidence evidence, HostPort port) {
        return RequestShare.containers(evidence).stream()
                .filter(part -> part.written().hostPorts().contains(port))
                .map(part -> part.pointer().replace("/resources", "/ports"))
                .findFirst()
                .orElseThrow();
    }
}
