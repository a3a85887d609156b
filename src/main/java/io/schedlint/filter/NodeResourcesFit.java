package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.filter.devices.PodDeviceClaims;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Effort;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that the pod's effective request, and one pod slot, fit in what is left of the node's allocatable. A request
 * of zero passes even on an overfull node. A resource that a DeviceClass provides is left to the device filter.
 */
public final class NodeResourcesFit implements Filter {
    private final List<String> resources = new ArrayList<>();
    private final long[] wanted;
    private final ResourceColumn[] free;
    private final ResourceColumn[] allocatable;
    private final NodeSet[] byClass;
    private final RequestChanges changes;
    private final RequestChanges.OfResource[] taken;

    NodeResourcesFit(ClusterView view, Pod pod, RequestChanges changes) {
        this.changes = changes;
        Resources request = pod.spec().sizing().request();
        NodeTable nodes = view.nodes();
        int named = nodes.number(pod.spec().nodeRules().nodeName());
        resources.add(Resources.PODS);
        for (String resource : request.names()) {
            // For a pod with nodeName, the kubelet ignores the extended resources that its node does not list.
            boolean isIgnored = named >= 0
                    && Resources.isExtended(resource)
                    && !nodes.node(named).allocatable().has(resource);
            if (request.count(resource) > 0 && !isIgnored && !resource.equals(Resources.PODS)) {
                resources.add(resource);
            }
        }

        Occupancy occupancy = view.occupancyFor(pod);
        wanted = new long[resources.size()];
        free = new ResourceColumn[wanted.length];
        allocatable = new ResourceColumn[wanted.length];
        taken = new RequestChanges.OfResource[wanted.length];
        byClass = new NodeSet[wanted.length];
        for (int index = 0; index < wanted.length; index++) {
            wanted[index] = index == 0 ? 1 : request.count(resources.get(index));
            taken[index] = changes.of(resources.get(index));
            byClass[index] = named >= 0 ? NodeSet.NONE : PodDeviceClaims.servedByClass(view, resources.get(index));
            free[index] = occupancy.free(resources.get(index));
            allocatable[index] = view.isIdle() ? free[index] : nodes.allocatable(resources.get(index));
        }
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        List<Rejection> rejections = new ArrayList<>();
        NodeSet changed = changes.changedNodes();
        for (int index = 0; index < wanted.length; index++) {
            int resource = index;
            NodeSet failing = free[index]
                    .below(wanted[index])
                    .minus(byClass[index])
                    .minus(changed)
                    .plus(changed.where(node -> free(resource, node) < wanted[resource]))
                    .within(among);
            if (!failing.isEmpty()) {
                rejections.add(
                        index == 0
                                ? new Rejection(Reason.TOO_MANY_PODS, "", failing)
                                : new Rejection(Reason.INSUFFICIENT, resources.get(index), failing));
            }
        }
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        Effort.spend(wanted.length);
        for (int index = 0; index < wanted.length; index++) {
            if (free(index, node) < wanted[index]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void count(Pod pod, int node, int copies) {
        changes.add(pod, node, copies);
    }

    /** What the pod asks a node for, {@code pods} first. */
    public List<String> resources() {
        return resources;
    }

    /** What is left of one of those resources, in the scheduler's units. */
    public long free(String resource, int node) {
        return Math.max(0, free(resources.indexOf(resource), node));
    }

    /** How many such pods the node has room for. */
    public long room(int node) {
        Effort.spend(wanted.length);
        long room = Integer.MAX_VALUE;
        for (int index = 0; index < wanted.length; index++) {
            room = Math.min(room, free(index, node) / wanted[index]);
        }
        return Math.max(0, room);
    }

    /** @param enough counting stops there */
    public long room(NodeSet nodes, long enough) {
        long room = 0;
        for (int node = nodes.first(); node >= 0 && room < enough; node = nodes.next(node + 1)) {
            room += room(node);
        }
        return room;
    }

    /** The nodes that are smaller than the pod, whatever else runs there. */
    public NodeSet tooSmall() {
        NodeSet nodes = NodeSet.NONE;
        for (int index = 0; index < wanted.length; index++) {
            nodes = nodes.plus(allocatable[index].below(wanted[index]).minus(byClass[index]));
        }
        return nodes;
    }

    /** The share of the node that would be left, from 0 to 1: the scheduler prefers the emptiest node. */
    public double emptiness(int node) {
        Effort.spend(wanted.length);
        double sum = 0;
        for (int index = wanted.length == 1 ? 0 : 1; index < wanted.length; index++) {
            sum += byClass[index].contains(node)
                    ? 1
                    : Math.max(0, (double) free(index, node) - wanted[index])
                            / Math.max(1, allocatable[index].get(node));
        }
        return Math.min(1, sum / Math.max(1, wanted.length - 1));
    }

    private long free(int index, int node) {
        return byClass[index].contains(node) ? Long.MAX_VALUE : free[index].get(node) - taken[index].on(node);
    }
}
