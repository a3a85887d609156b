package io.schedlint.whatif;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.simulation.NodePicker;
import io.schedlint.engine.simulation.PodAssignments.Assignment;
import io.schedlint.engine.simulation.Simulation;
import io.schedlint.model.Labels;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.SpreadConstraint;
import io.schedlint.model.pod.Volume;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.WorkloadName;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the workloads that would have unschedulable pods if one node or one zone were lost. Each loss is tried in one
 * simulation and rolled back. Pods are moved one at a time, so three things are assumed to go well: pod affinity (the
 * pods that it selects may move too), topology spread that honours taints, and rescheduling preempted pods.
 */
public final class SinglePointsOfFailure {
    /** @param isPinned whether its template sets {@code nodeName} */
    private record Member(WorkloadName name, boolean isPinned) {}

    private final Simulation simulation;
    private final IdentityHashMap<Pod, Member> members = new IdentityHashMap<>();
    private final Map<WorkloadName, SinglePointOfFailure> exposures = new TreeMap<>();

    private SinglePointsOfFailure(ClusterView view, List<TopLevelWorkload> workloads) {
        simulation = new Simulation(view);
        for (TopLevelWorkload topLevel : workloads) {
            boolean isPinned = !topLevel.isUnknownController()
                    && !topLevel.parts()
                            .get(0)
                            .template()
                            .spec()
                            .nodeRules()
                            .nodeName()
                            .isEmpty();
            Member member = new Member(topLevel.name(), isPinned);
            topLevel.pods(view).stream().filter(Pod::isEvictedByDrain).forEach(pod -> members.put(pod, member));
        }
    }

    /** Lists first the workloads that depend on one node. The loss of a cluster's only node or zone is not reported. */
    public static List<SinglePointOfFailure> find(ClusterView view, List<TopLevelWorkload> workloads) {
        SinglePointsOfFailure losses = new SinglePointsOfFailure(view, workloads);
        NodeTable nodes = view.nodes();
        for (int node = 0; nodes.size() > 1 && node < nodes.size(); node++) {
            for (WorkloadName name : losses.strandedByLossOf(NodeSet.of(node))) {
                losses.exposure(name).nodes().add(nodes.node(node).name());
            }
        }
        LabelIndex zones = nodes.label(nodes.label(Labels.ZONE).domainCount() > 0 ? Labels.ZONE : Labels.BETA_ZONE);
        for (int zone = 0; zones.domainCount() > 1 && zone < zones.domainCount(); zone++) {
            for (WorkloadName name : losses.strandedByLossOf(zones.nodesIn(zone))) {
                losses.exposure(name).zones().add(zones.values().get(zone));
            }
        }
        return losses.exposures.values().stream()
                .sorted(Comparator.comparing(exposure -> exposure.nodes().isEmpty()))
                .toList();
    }

    private SinglePointOfFailure exposure(WorkloadName name) {
        return exposures.computeIfAbsent(
                name, unused -> new SinglePointOfFailure(name, new TreeSet<>(), new TreeSet<>()));
    }

    private Set<WorkloadName> strandedByLossOf(NodeSet lost) {
        List<Assignment> leaving = lost.stream()
                .boxed()
                .flatMap(node -> simulation.podsOn(node).stream())
                .filter(each -> members.containsKey(each.pod()))
                .sorted(Comparator.comparing((Assignment each) -> each.pod().spec(), PodSpec.SCHEDULING_ORDER)
                        .thenComparing(each -> member(each).name()))
                .toList();
        Set<WorkloadName> stranded = new HashSet<>();
        simulation.attempt(() -> {
            lost.stream().forEach(simulation::cordon);
            leaving.forEach(simulation::evict);
            for (Assignment evicted : leaving) {
                Member member = member(evicted);
                if (!stranded.contains(member.name()) && (member.isPinned() || !findsNode(evicted))) {
                    stranded.add(member.name());
                }
            }
            return false;
        });
        return stranded;
    }

    private Member member(Assignment assignment) {
        return Objects.requireNonNull(members.get(assignment.pod()));
    }

    private boolean findsNode(Assignment evicted) {
        Pod pod = lenient(evicted.pod());
        return simulation.reschedule(evicted, pod, NodePicker.Strategy.LEAST_ALLOCATED)
                || simulation.couldPreempt(evicted, pod);
    }

    /** Drops the rules that are assumed to hold, and ephemeral volumes, since the pod gets new ones on any node. */
    private static Pod lenient(Pod pod) {
        PodRules rules = pod.spec().podRules();
        List<SpreadConstraint> spread = rules.spread().stream()
                .map(rule -> rule.honorsTaints() ? rule.countingNoPod() : rule)
                .toList();
        List<Volume> volumes = pod.spec().volumes().stream()
                .filter(volume -> !(volume instanceof Volume.Ephemeral))
                .toList();
        return pod.withSpec(pod.spec()
                .withPodRules(new PodRules(List.of(), rules.antiAffinity(), spread, false))
                .withVolumes(volumes));
    }
}
