package io.schedlint.engine.scaleup;

import io.schedlint.cluster.autoscaling.DaemonSetOverhead;
import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.NodePoolTemplate;
import io.schedlint.cluster.autoscaling.NodeTemplate;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.HostPort;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches a pod to a pool's template by labels, taints, size and host ports, none of which change while nodes are added. */
final class PoolMatcher {
    /** Node affinity terms and volumes multiply each other. */
    private static final int MOST_ALTERNATIVES = 100;

    private PoolMatcher() {}

    /** The sets of labels of which a node needs one, in the order in which Karpenter tries them. */
    static List<List<Requirement>> alternatives(FilterChain chain) {
        NodeRules rules = chain.pod().spec().nodeRules();
        List<List<Requirement>> all = withTerms(List.of(Requirement.equal(rules.nodeSelector())), rules.affinity());
        for (Mount mount : chain.volumes().mounts()) {
            PersistentVolume volume = mount.volume();
            StorageClass storageClass = mount.storageClass();
            if (volume != null) {
                all = withTerms(all, volume.nodeAffinity());
                all = withTerms(all, List.of(new NodeSelectorTerm(volume.zoneRequirements(), List.of())));
            } else if (storageClass != null && mount.state() == Mount.State.DELAYED) {
                all = withTerms(all, storageClass.allowedTopologies());
            }
        }
        return all;
    }

    private static List<List<Requirement>> withTerms(
            List<List<Requirement>> alternatives, List<NodeSelectorTerm> terms) {
        if (terms.isEmpty()) {
            return alternatives;
        }
        return alternatives.stream()
                .flatMap(before -> terms.stream()
                        .map(term -> Stream.of(
                                        before.stream(),
                                        term.expressions().stream(),
                                        term.fields().stream()
                                                .map(name -> new Requirement(
                                                        Labels.HOSTNAME, name.operator(), name.values())))
                                .flatMap(part -> part)
                                .toList()))
                .limit(MOST_ALTERNATIVES)
                .toList();
    }

    static Choice match(GrowingPool pool, List<Requirement> requirements, PodSetPlacement placement) {
        NodeTemplate template = pool.template();
        NodeLabels labels = template.labels();
        for (Requirement requirement : requirements) {
            labels = labels.meeting(List.of(requirement));
            if (labels == null) {
                return Choice.none(pool, new Obstacle.UnmetLabel(requirement), true);
            }
        }
        Pod pod = placement.chain().pod();
        for (Taint taint : template.taints()) {
            if (pool.requiresToleration(taint, placement.view())
                    && !pod.spec().nodeRules().tolerates(taint)) {
                return Choice.none(pool, new Obstacle.UntoleratedTaint(taint), !template.mayLackTaints());
            }
        }
        for (Requirement requirement : requirements) {
            String key = Labels.stable(requirement.key());
            if (!key.equals(Labels.HOSTNAME)
                    && !describesMachine(template, key)
                    && (template.mayHaveOtherValues(key) || !labels.of(key).mayBeAbsent())
                    && template.values(key, labels).isEmpty()) {
                return Choice.none(pool, new Obstacle.UnmetLabel(requirement), false);
            }
        }
        return withMachines(pool, labels, requirements, placement);
    }

    static boolean describesMachine(NodeTemplate template, String key) {
        return template instanceof NodePoolTemplate nodePool && nodePool.describesMachine(key);
    }

    private static Choice withMachines(
            GrowingPool pool, NodeLabels labels, List<Requirement> requirements, PodSetPlacement placement) {
        NodeTemplate template = pool.template();
        boolean isCertain = !template.mayHaveOtherMachines(labels);
        List<Machine> machines = template.machines(labels);
        if (machines.isEmpty()) {
            List<Requirement> ofPool = template instanceof NodePoolTemplate nodePool
                    ? nodePool.nodePool().requirements()
                    : List.of();
            List<Requirement> aboutMachine = Stream.concat(requirements.stream(), ofPool.stream())
                    .filter(requirement -> describesMachine(template, Labels.stable(requirement.key())))
                    .toList();
            return Choice.none(pool, new Obstacle.NoInstanceType(aboutMachine), isCertain);
        }
        Pod pod = placement.chain().pod();
        List<Pod> daemons = pool.daemonSetPods(placement, labels);
        for (Pod daemon : daemons) {
            for (HostPort port : pod.spec().sizing().hostPorts()) {
                if (daemon.spec().sizing().hostPorts().stream().anyMatch(port::conflictsWith)) {
                    return Choice.none(pool, new Obstacle.PortTaken(port, daemon), true);
                }
            }
        }
        Resources taken = daemons.stream().map(DaemonSetOverhead::takenBy).reduce(Resources.NONE, Resources::plus);
        Resources request = DaemonSetOverhead.takenBy(pod);
        List<String> resources = request.plus(taken).names().stream()
                // The copy of a node has its devices too, which the scheduler's filters will check.
                .filter(resource -> placement.view().classFor(resource) == null
                        || machines.get(0).allocatable().has(resource))
                .toList();
        List<MachineFit> fits = new ArrayList<>();
        for (Machine machine : machines) {
            double pods = resources.stream()
                    .mapToDouble(resource -> room(machine, resource, taken, request))
                    .min()
                    .orElseThrow();
            if (pods >= 1) {
                fits.add(new MachineFit(machine, (long) pods));
            }
        }
        if (fits.isEmpty()) {
            Function<Machine, String> scarcest = machine -> Collections.min(
                    resources, Comparator.comparingDouble(resource -> room(machine, resource, taken, request)));
            Machine closest = Collections.max(
                    machines,
                    Comparator.comparingDouble(machine -> room(machine, scarcest.apply(machine), taken, request)));
            return Choice.none(pool, new Obstacle.TooSmall(closest, scarcest.apply(closest), daemons), isCertain);
        }
        long mostPods = Headroom.takesWholeNode(pod)
                ? 1
                : fits.stream().mapToLong(MachineFit::pods).max().orElseThrow();
        Set<String> keys = requirements.stream().map(Requirement::key).collect(Collectors.toSet());
        return new Choice.Nodes(pool, labels, keys, fits, daemons, mostPods);
    }

    /** How many pods one resource of the machine is enough for. It is below one if even the DaemonSet pods do not fit. */
    private static double room(Machine machine, String resource, Resources taken, Resources request) {
        long free = machine.allocatable().count(resource) - taken.count(resource);
        long each = request.count(resource);
        if (each == 0) {
            // A DaemonSet pod that asks for a device which the machine lacks would not run there.
            return free >= 0 || Resources.isDevice(resource) ? Double.POSITIVE_INFINITY : 0;
        }
        return (double) free / each;
    }
}
