package io.schedlint.audit.whatif;

import io.schedlint.audit.Subject;
import io.schedlint.audit.WorkloadName;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.filter.FilterChain;
import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Priority;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Volume;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Finds the workloads that the loss of one node or one zone would strand. It is {@link WhatIf}'s drain for every node and
 * zone at once: a view for each would take minutes, so each workload's filters are prepared once, and its pods are moved
 * and put back on them. What that cannot follow counts in the workload's favour: pod affinity, since the partner may move
 * too, a spread that honours taints, and the fate of preempted pods.
 */
public final class SingleLosses {
    /** After so many nodes, asking the filters for all that pass is quicker than trying more. */
    private static final int QUICK_TRIES = 8;

    private static final int PREEMPTION_TRIES = 20;

    /** Running pods that one filter chain stands for. */
    private record Replicas(WorkloadName name, List<Pod> pods, boolean pinned) {
        PodSpec spec() {
            return pods.get(0).spec();
        }
    }

    private final ClusterView view;
    private final NodeTable nodes;
    private final LabelIndex zones;
    private final Map<Integer, Outage> nodeOutages = new HashMap<>();
    private final Map<Integer, Outage> zoneOutages = new HashMap<>();
    private final Map<WorkloadName, Exposure> exposures = new TreeMap<>();

    private SingleLosses(ClusterView view) {
        this.view = view;
        nodes = view.nodes();
        zones = nodes.label(nodes.label(Labels.ZONE).domainCount() > 0 ? Labels.ZONE : Labels.BETA_ZONE);
    }

    /** Those that one node can strand come first. Losing the only node or the only zone is no news, and is left out. */
    public static List<Exposure> find(ClusterView view, List<Subject> subjects) {
        SingleLosses losses = new SingleLosses(view);
        if (view.nodes().size() > 1) {
            subjects.stream()
                    .flatMap(subject -> losses.replicas(subject).stream())
                    .sorted(Comparator.comparing(Replicas::spec, WhatIf.TURNS).thenComparing(Replicas::name))
                    .forEach(losses::displace);
        }
        return losses.exposures.values().stream()
                .sorted(Comparator.comparing(exposure -> exposure.nodes().isEmpty()))
                .toList();
    }

    private List<Replicas> replicas(Subject subject) {
        List<Pod> pods = subject.pods(view);
        pods.removeIf(pod -> nodes.number(pod.nodeName()) < 0 || pod.belongsToItsNode());
        pods.sort(Comparator.comparing(Pod::name));
        if (pods.isEmpty()) {
            return List.of();
        }
        if (!subject.isUnknownController()) {
            return List.of(new Replicas(
                    subject.name(),
                    pods,
                    !subject.parts()
                            .get(0)
                            .template()
                            .spec()
                            .nodeRules()
                            .nodeName()
                            .isEmpty()));
        }
        return pods.stream()
                .collect(Collectors.groupingBy(Pod::spec, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> new Replicas(subject.name(), alike, false))
                .toList();
    }

    private void displace(Replicas replicas) {
        Map<Outage, List<Pod>> hit = new LinkedHashMap<>();
        for (Pod pod : replicas.pods()) {
            int node = nodes.number(pod.nodeName());
            hit.computeIfAbsent(nodeOutages.computeIfAbsent(node, this::nodeOutage), unused -> new ArrayList<>())
                    .add(pod);
            int zone = zones.domainCount() > 1 ? zones.domainOf(node) : -1;
            if (zone >= 0) {
                hit.computeIfAbsent(zoneOutages.computeIfAbsent(zone, this::zoneOutage), unused -> new ArrayList<>())
                        .add(pod);
            }
        }
        FilterChain chain = new FilterChain(view, lenient(replicas.pods().get(0)));
        Resources share = replicas.spec().sizing().request().with(Resources.PODS, Quantity.of(1));
        hit.forEach((outage, pods) -> {
            if (replicas.pinned() || !allMove(chain, share, outage, pods)) {
                Exposure exposure = exposures.computeIfAbsent(
                        replicas.name(), name -> new Exposure(name, new TreeSet<>(), new TreeSet<>()));
                (outage.isZone() ? exposure.zones() : exposure.nodes()).add(outage.name());
            }
        });
    }

    /** Leaves the chain as it found it. */
    private boolean allMove(FilterChain chain, Resources share, Outage outage, List<Pod> pods) {
        pods.forEach(pod -> chain.count(pod, nodes.number(pod.nodeName()), -1));
        int[] targets = new int[pods.size()];
        int moved = 0;
        boolean preempts = false;
        while (moved < targets.length) {
            Pod pod = pods.get(moved);
            if (!pod.spec().volumes().isEmpty()) {
                chain.prepareVolumes(withoutEphemeralVolumes(pod));
            }
            int node = outage.take(chain, share, chain.eligible(), QUICK_TRIES);
            if (node < 0) {
                NodeSet feasible = chain.feasible().minus(outage.lost());
                node = outage.take(chain, share, feasible, feasible.size());
            }
            if (node < 0) {
                preempts = mayPreempt(chain, outage);
                break;
            }
            chain.count(pod, node, 1);
            targets[moved++] = node;
        }
        for (int index = 0; index < moved; index++) {
            chain.count(pods.get(index), targets[index], -1);
        }
        pods.forEach(pod -> chain.count(pod, nodes.number(pod.nodeName()), 1));
        return preempts || moved == targets.length;
    }

    private boolean mayPreempt(FilterChain chain, Outage outage) {
        Priority priority = chain.pod().spec().priority();
        if (!priority.mayPreempt() || priority.rank() <= view.occupancy().lowestPriority()) {
            return false;
        }
        NodeSet others = chain.eligible().minus(outage.lost()).minus(chain.fit().tooSmall());
        return others.stream()
                .filter(node -> view.occupancy().load(node).lowestPriority() < priority.rank())
                .limit(PREEMPTION_TRIES)
                .anyMatch(node -> {
                    List<Pod> lower =
                            new ArrayList<>(view.occupancy().load(node).pods());
                    lower.removeIf(pod -> pod.spec().priority().rank() >= priority.rank());
                    lower.forEach(pod -> chain.count(pod, node, -1));
                    boolean fits = chain.admits(node);
                    lower.forEach(pod -> chain.count(pod, node, 1));
                    return fits;
                });
    }

    private static Pod lenient(Pod pod) {
        PodRules rules = pod.spec().podRules();
        List<SpreadConstraint> spread = rules.spread().stream()
                .map(rule -> rule.honorsTaints() ? rule.countingNoPod() : rule)
                .toList();
        return withoutEphemeralVolumes(
                pod.withSpec(pod.spec().withPodRules(new PodRules(List.of(), rules.antiAffinity(), spread, false))));
    }

    /** The replacement gets new ones, wherever it goes. */
    private static Pod withoutEphemeralVolumes(Pod pod) {
        return pod.withSpec(pod.spec()
                .withVolumes(pod.spec().volumes().stream()
                        .filter(volume -> !(volume instanceof Volume.Ephemeral))
                        .toList()));
    }

    private Outage nodeOutage(int node) {
        return new Outage(nodes.node(node).name(), false, NodeSet.of(node), nodes.size());
    }

    private Outage zoneOutage(int zone) {

        return new Outage(zones.values().get(zone), true, zones.nodesIn(zone), nodes.size());
    }
}
