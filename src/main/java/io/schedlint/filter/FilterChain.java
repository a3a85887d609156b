package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.devices.AllocationError;
import io.schedlint.filter.devices.DynamicResources;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.filter.node.FixedFilter;
import io.schedlint.filter.node.NodeAffinity;
import io.schedlint.filter.node.NodeName;
import io.schedlint.filter.node.NodeUnschedulable;
import io.schedlint.filter.node.TaintToleration;
import io.schedlint.filter.volume.Volumes;
import io.schedlint.model.Behaviour;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Every scheduler filter in kube-scheduler's order, prepared once for the replicas of one template. A pod with {@code
 * nodeName} skips the scheduler, and gets only the kubelet's checks.
 */
public final class FilterChain {
    /** The scheduler tries every node unless it has found this many feasible ones. */
    private static final int FEWEST_NODES_TO_FIND = 100;

    private final ClusterView view;
    private final Pod pod;
    private final List<FixedFilter> fixed;
    private final NodeAffinity nodeAffinity;
    private final NodePorts ports;
    private final NodeResourcesFit fit;
    private final PodTopologySpread spread;
    private final InterPodAffinity podAffinity;
    private final NodeSet eligible;
    private final Volumes volumes;
    private final DynamicResources devices;
    private List<Filter> volumeFilters = List.of();
    private List<Filter> changing = List.of();

    public FilterChain(ClusterView view, Pod pod) {
        this(view, pod, new RequestChanges(view.nodes()));
    }

    /** @param changes the request changes of the simulation that this chain belongs to */
    public FilterChain(ClusterView view, Pod pod, RequestChanges changes) {
        this.view = view;
        this.pod = pod.spec().nodeRules().nodeName().isEmpty() ? asSchedulerSeesIt(view, pod) : asKubeletSeesIt(pod);
        NodeTable nodes = view.nodes();
        NodeRules rules = this.pod.spec().nodeRules();
        TaintToleration taints = new TaintToleration(view, rules);
        nodeAffinity = new NodeAffinity(nodes, rules);
        fixed = List.of(new NodeUnschedulable(nodes, rules), new NodeName(nodes, rules), taints, nodeAffinity);
        ports = new NodePorts(view, this.pod);
        fit = new NodeResourcesFit(view, this.pod, changes);
        spread = new PodTopologySpread(view, this.pod, nodeAffinity, taints);
        podAffinity = new InterPodAffinity(view, this.pod);
        NodeSet passing = nodes.all();
        for (FixedFilter filter : fixed) {
            passing = passing.minus(filter.failing());
        }
        eligible = passing;
        volumes = new Volumes(view);
        devices = new DynamicResources(view, this.pod);
        prepareVolumes(this.pod);
    }

    /** Prepares the volume filters again, for the next replica: its claims may be its own, or newly bound. */
    public void prepareVolumes(Pod replica) {
        boolean isScheduled = pod.spec().nodeRules().nodeName().isEmpty();
        volumeFilters = isScheduled ? volumes.prepare(replica) : List.of();
        List<Filter> filters = new ArrayList<>(List.of(ports, fit));
        filters.addAll(volumeFilters);
        if (isScheduled) {
            filters.add(spread);
            filters.add(podAffinity);
        }
        if (devices.isActive()) {
            filters.add(devices);
        }
        changing = filters;
    }

    public ClusterView view() {
        return view;
    }

    public Pod pod() {
        return pod;
    }

    public NodeResourcesFit fit() {
        return fit;
    }

    public Volumes volumes() {
        return volumes;
    }

    public DynamicResources devices() {
        return devices;
    }

    public List<Skew> skews() {
        return spread.skews();
    }

    /** Whether no pod that the affinity asks for is placed anywhere. */
    public boolean lacksAffinityTarget() {
        return podAffinity.lacksAffinityTarget();
    }

    /** Whether its affinity requires the node of a pod that is placed already. */
    public boolean mustShareANode() {
        return podAffinity.rejectValue(Labels.HOSTNAME, NodeLabels.NEW_NAME) == Reason.NO_PARTNER;
    }

    /** The nodes that pass the filters which no other pod can change. */
    public NodeSet eligible() {
        return eligible;
    }

    /** The first PreFilter rejection, or else the error that ends the scheduling attempt. */
    public @Nullable String refusal() {
        String refusal = nodeAffinity.refusal();
        for (int index = 0; refusal == null && index < volumeFilters.size(); index++) {
            refusal = volumeFilters.get(index).refusal();
        }
        refusal = refusal != null ? refusal : devices.refusal();
        AllocationError failure = refusal == null ? failure() : null;
        return failure == null
                ? refusal
                : "the scheduler fails on " + failure.need().claim().title();
    }

    /** The device allocation error that the scheduler hits on some node that passes all other filters. */
    public @Nullable AllocationError failure() {
        return !devices.mayFail()
                ? null
                : triedForDevices().stream()
                        .mapToObj(devices::failureOn)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    /** Whether the scheduler is sure to hit an allocation error, both now and with every device free. */
    public boolean alwaysFailsAllocation() {
        return devices.mayFail()
                && triedForDevices().stream().anyMatch(devices::alwaysFailsOn)
                && eligible.where(devices.byNode()::fits).size() < FEWEST_NODES_TO_FIND;
    }

    /** A DaemonSet pod is tried only on its own node. */
    private NodeSet triedForDevices() {
        return view.isIdle() || pod.belongsToItsNode() ? NodeSet.NONE : passing(true, true, false);
    }

    /** Whether the node passes every filter, regardless of {@link #refusal}. */
    public boolean admits(int node) {
        Effort.spend(1);
        if (!eligible.contains(node)) {
            return false;
        }
        for (Filter filter : changing) {
            if (!filter.admits(node)) {
                return false;
            }
        }
        return true;
    }

    public NodeSet feasible() {
        return passing(unused -> true);
    }

    /** Adds pods to a node, or with a negative number removes them. */
    public void count(Pod other, int node, int copies) {
        fit.count(other, node, copies);
        follow(other, node, copies);
    }

    /** Like {@link #count}, for pods whose requests another chain of the same simulation has already counted. */
    public void follow(Pod other, int node, int copies) {
        Effort.spend(4);
        volumes.count(other, node, copies);
        for (Filter filter : changing) {
            if (!filter.equals(fit)) {
                filter.count(other, node, copies);
            }
        }
    }

    public FitError fitError() {
        return fitError(nodeAffinity.considered(view.nodes()));
    }

    /** For a pod that names the nodes to be considered, as a DaemonSet's does. */
    public FitError fitError(NodeSet considered) {

        if (refusal() != null) {
            return new FitError(view, refusal(), List.of());
        }
        List<Rejection> rejections = new ArrayList<>(
                Rejection.of(Reason.NOT_NAMED, view.nodes().all().minus(considered)));
        NodeSet remaining = considered;
        for (Filter filter : all()) {
            if (!remaining.isEmpty()) {
                List<Rejection> found = filter.reject(remaining);
                remaining = remaining.minus(Rejection.nodesOf(found));
                rejections.addAll(found);
            }
        }
        return new FitError(view, null, rejections);
    }

    /** Every filter's rejections of the nodes, and not only those of the first filter that fails. */
    public List<Rejection> everyRejection(NodeSet among) {
        List<Rejection> rejections = new ArrayList<>();
        all().forEach(filter -> rejections.addAll(filter.reject(among)));
        return rejections;
    }

    /** The eligible nodes that pass, optionally skipping the spread, volume or device filters. */
    NodeSet passing(boolean withSpread, boolean withVolumes, boolean withDevices) {
        return passing(filter -> (withSpread || !filter.equals(spread))
                && (withVolumes || !volumeFilters.contains(filter))
                && (withDevices || !filter.equals(devices)));
    }

    InterPodAffinity podAffinity() {
        return podAffinity;
    }

    boolean followsFirstReplica() {
        return podAffinity.followsFirstReplica();
    }

    private NodeSet passing(Predicate<Filter> applies) {
        NodeSet remaining = eligible;
        for (Filter filter : changing) {
            if (!remaining.isEmpty() && applies.test(filter)) {
                if (filter.refusal() != null) {
                    return NodeSet.NONE;
                }
                remaining = remaining.minus(Rejection.nodesOf(filter.reject(remaining)));
            }
        }
        return remaining;
    }

    private List<Filter> all() {
        List<Filter> all = new ArrayList<>(fixed);
        all.addAll(changing);
        return all;
    }

    private static Pod asSchedulerSeesIt(ClusterView view, Pod pod) {
        PodSpec spec = pod.spec();
        return view.has(Behaviour.SIDECAR_PORTS_ARE_FILTERED)
                        || spec.sizing().hostPorts().isEmpty()
                ? pod
                : pod.withSpec(spec.withSizing(spec.sizing().withoutSidecarPorts()));
    }

    private static Pod asKubeletSeesIt(Pod pod) {
        NodeRules rules = pod.spec().nodeRules().plusTolerations(List.of(Toleration.exists("", Taint.NO_SCHEDULE)));
        return pod.withSpec(
                pod.spec().withNodeRules(rules).withPodRules(PodRules.NONE).withVolumes(List.of()));
    }
}
