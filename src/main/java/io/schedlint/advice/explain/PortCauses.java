package io.schedlint.advice.explain;

import io.schedlint.advice.cause.Cause;
import io.schedlint.advice.cause.Cause.Weight;
import io.schedlint.advice.cause.Inquiry;
import io.schedlint.advice.cause.NewNodes;
import io.schedlint.advice.cause.Suspects;
import io.schedlint.advice.size.Part;
import io.schedlint.advice.words.Prose;
import io.schedlint.filter.Reason;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.result.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;

/** Explains host ports that other pods hold, or that leave too few nodes for the replicas. */
final class PortCauses {
    private PortCauses() {}

    static void explain(Inquiry inquiry, Suspects suspects) {
        List<HostPort> ports = inquiry.pod().spec().sizing().hostPorts();
        if (ports.isEmpty()) {
            return;
        }
        BitSet nodes = suspects.nodes();
        String origin = inquiry.written().hostNetwork() ? " (hostNetwork makes every container port a host port)" : "";
        if (!inquiry.isDaemon() && nodes.cardinality() < inquiry.wanted()) {
            inquiry.add(new Cause(
                    Code.HOST_PORT,
                    Weight.lastingIf(nodes.cardinality() < inquiry.needed()),
                    field(inquiry, ports.get(0)),
                    "host port " + ports.get(0) + origin + " allows one pod a node, and " + inquiry.wanted()
                            + " pods have only " + Prose.count(nodes.cardinality(), "node") + " to go to",
                    "run fewer replicas, add nodes, or use a Service instead of a host port",
                    remedies -> NewNodes.like(inquiry, nodes, remedies)));
        }
        if (!suspects.matters(suspects.rejectedFor(Reason.PORT_TAKEN))) {
            return;
        }
        List<HostPort> taken = new ArrayList<>();
        List<Pod> holders = new ArrayList<>();
        for (HostPort port : new LinkedHashSet<>(ports)) {
            List<Pod> conflicting = new ArrayList<>(inquiry.view().pods().holdingPort(port.port()));
            conflicting.removeIf(pod -> pod.spec().sizing().hostPorts().stream().noneMatch(port::conflictsWith));
            if (!conflicting.isEmpty() && !inquiry.others(conflicting, nodes).isEmpty()) {
                taken.add(port);
                holders.addAll(conflicting);
            }
        }
        if (!taken.isEmpty()) {
            List<Pod> others = inquiry.others(holders, nodes);
            inquiry.add(new Cause(
                    Code.HOST_PORT,
                    Weight.PASSING,
                    field(inquiry, taken.get(0)),
                    Prose.agreeing(taken.size(), "host port ", "host ports ")
                            + Prose.list(taken.stream().map(HostPort::toString).toList())
                            + origin + Prose.agreeing(taken.size(), " is", " are") + " held by " + inquiry.names(others)
                            + " on "
                            + Prose.count(
                                    others.stream()
                                            .map(Pod::heldNode)
                                            .distinct()
                                            .count(),
                                    "node") + " that it may use",
                    "choose another port, or remove what holds it",
                    remedies -> NewNodes.like(inquiry, nodes, remedies)));
        }
    }

    private static String field(Inquiry inquiry, HostPort port) {
        return Part.containers(inquiry).stream()
                .filter(part -> part.written().hostPorts().contains(port))
                .map(part -> part.pointer().replace("/resources", "/ports"))
                .findFirst()
                .orElseThrow();
    }
}
