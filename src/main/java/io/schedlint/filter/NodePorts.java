package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Behaviour;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Sizing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the host ports of containers and sidecars: no two pods on a node may hold the same one. */
final class NodePorts implements Filter {
    private final List<HostPort> wanted;
    private final Counts holders;
    private final boolean countsSidecars;

    NodePorts(ClusterView view, Pod pod) {
        wanted = pod.spec().sizing().hostPorts();
        countsSidecars = view.has(Behaviour.SIDECAR_PORTS_ARE_FILTERED);
        holders = new Counts(view.nodes().size());
        Set<Integer> ports = new HashSet<>();
        for (HostPort port : wanted) {
            if (ports.add(port.port())) {
                for (Pod holder : view.holdingPort(port.port(), pod)) {
                    int node = view.nodes().number(holder.heldNode());
                    if (node >= 0) {
                        holders.add(node, conflicts(holder, port.port()));
                    }
                }
            }
        }
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        return Rejection.of(
                Reason.PORT_TAKEN, NodeSet.copyOf(holders.occupied()).within(among));
    }

    @Override
    public boolean admits(int node) {
        return holders.get(node) <= 0;
    }

    @Override
    public void count(Pod pod, int node, int copies) {
        if (!wanted.isEmpty()) {
            holders.add(node, copies * conflicts(pod, -1));
        }
    }

    /** @param onlyPort -1 for all */
    private int conflicts(Pod holder, int onlyPort) {
        int conflicts = 0;
        Sizing sizing = holder.spec().sizing();
        for (HostPort held : (countsSidecars ? sizing : sizing.withoutSidecarPorts()).hostPorts()) {
            for (HostPort port : wanted) {
                if ((onlyPort < 0 || port.port() == onlyPort) && port.conflictsWith(held)) {
                    conflicts++;
                }
            }
        }
        return conflicts;
    }
}
