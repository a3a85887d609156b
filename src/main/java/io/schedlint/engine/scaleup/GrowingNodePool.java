package io.schedlint.engine.scaleup;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.Machine;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.NodePoolTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.ValueSet;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Karpenter's rules for one NodePool. On the idle cluster the question is only whether a node could exist that takes the pod.
 * It may have been launched for another pod, so the rules about which pods cause a launch do not apply there.
 */
final class GrowingNodePool implements GrowingPool {
    private static final Set<String> ALLOWED_KEYS = Set.of("karpenter.sh/nodepool", "karpenter.sh/capacity-type");

    private final Pool pool;
    private final NodePoolTemplate template;
    private final KarpenterPool spec;
    private final Resources usedAtFirst;
    private Resources used;

    /** For each node of the batch, by name. */
    private final Map<String, Resources> largest = new HashMap<>();

    /** @param used how much of its limits its nodes take */
    GrowingNodePool(Pool pool, NodePoolTemplate template, Resources used) {
        this.pool = pool;
        this.template = template;
        this.used = used;
        usedAtFirst = used;
        spec = template.nodePool();
    }

    @Override
    public Pool pool() {
        return pool;
    }

    @Override
    public NodePoolTemplate template() {
        return template;
    }

    /** Karpenter cannot know that an agent will remove a taint, unless it is under {@code startupTaints}. */
    @Override
    public boolean requiresToleration(Taint taint, ClusterView view) {
        return !view.isIdle() || !view.passes(taint);
    }

    /** Karpenter counts every DaemonSet that may run anywhere in the pool, whatever its priority. */
    @Override
    public List<Pod> daemonSetPods(PodSetPlacement placement, NodeLabels labels) {
        ClusterView view = placement.view();
        return DaemonSetPods.thatMayRun(this, view)
                .filter(daemon ->
                        !view.isIdle() || daemon.staysBeside(placement.chain().pod(), labels))
                .map(daemon -> DaemonSetPods.asItRuns(daemon, view))
                .toList();
    }

    @Override
    public boolean seesDaemonSetPodsAsPartners() {
        return false;
    }

    @Override
    public @Nullable Obstacle refusal(PodSetPlacement placement) {
        if (placement.view().isIdle()) {
            return null;
        }
        NodeRules rules = placement.chain().pod().spec().nodeRules();
        String restricted = Stream.concat(
                        rules.nodeSelector().keySet().stream().sorted(),
                        rules.affinity().stream()
                                .flatMap(term -> term.expressions().stream())
                                .map(Requirement::key))
                .filter(key ->
                        key.equals(Labels.HOSTNAME) || (key.startsWith("karpenter.sh/") && !ALLOWED_KEYS.contains(key)))
                .findFirst()
                .orElse("");
        if (!restricted.isEmpty()
                || rules.affinity().stream().anyMatch(term -> !term.fields().isEmpty())) {
            return new Obstacle(pool, new Obstacle.IgnoredPod(restricted), true);
        }
        return spec.ready()
                ? null
                : new Obstacle(
                        pool,
                        spec.nodeClassReady() ? Obstacle.Halted.NOT_READY : Obstacle.Halted.NODE_CLASS_NOT_READY,
                        true);
    }

    /** Until a batch is complete, Karpenter assumes that each of its nodes will be the largest machine that it could be. */
    @Override
    public Choice withinLimits(Choice.Nodes nodes, List<PlannedNode> batch, ClusterView view) {
        Resources taken = used;
        for (PlannedNode planned : spec.limits().isEmpty() ? List.<PlannedNode>of() : batch) {
            if (planned.choice.pool().equals(this)) {
                taken = taken.plus(largest.computeIfAbsent(planned.name, unused -> largest(planned.choice.fits())));
            }
        }
        List<MachineFit> fits = nodes.fits();
        for (String resource : (view.isIdle() ? pool.limits() : spec.limits()).names()) {
            Quantity limit = spec.limits().get(resource);
            Quantity left = limit.minus(taken.get(resource));
            List<MachineFit> affordable = fits.stream()
                    .filter(fit -> !share(fit.machine(), resource).exceeds(left))
                    .toList();
            if (affordable.isEmpty()) {
                Quantity smallest = fits.stream()
                        .map(fit -> share(fit.machine(), resource))
                        .min(Comparator.naturalOrder())
                        .orElseThrow();
                // The number of nodes is checked only before a batch, so Karpenter may overshoot it.
                boolean isCertain = resource.equals(KarpenterPool.NODES)
                        ? !limit.exceeds(usedAtFirst.get(resource))
                        : !template.mayHaveSmallerMachines();
                return Choice.none(
                        this, new Obstacle.AtLimit(resource, limit, taken.get(resource), smallest), isCertain);
            }
            fits = affordable;
        }
        return withMinValues(nodes, fits, view.isIdle() ? Map.of() : spec.minValues());
    }

    /** Karpenter adds pods to a node for as long as enough instance types hold them all. */
    private Choice withMinValues(Choice.Nodes nodes, List<MachineFit> fits, Map<String, Integer> minValues) {
        long mostPods = fits.stream().mapToLong(MachineFit::pods).max().orElseThrow();
        for (Map.Entry<String, Integer> least : minValues.entrySet()) {
            String key = least.getKey();
            ValueSet allowed = nodes.labels().of(key);
            boolean isOfMachine = template.describesMachine(key);
            Map<String, Long> podsByValue = new HashMap<>();
            if (isOfMachine) {
                fits.stream()
                        .filter(fit -> fit.machine().labels().containsKey(key))
                        .forEach(fit -> podsByValue.merge(fit.machine().labels().get(key), fit.pods(), Math::max));
            } else {
                template.values(key, nodes.labels()).forEach(value -> podsByValue.put(value, Long.MAX_VALUE));
            }
            if (podsByValue.size() < least.getValue()) {
                boolean isCertain = (!allowed.isAllBut() && allowed.values().size() < least.getValue())
                        || (isOfMachine && !template.mayHaveOtherMachines(nodes.labels()));
                return Choice.none(
                        this, new Obstacle.TooFewValues(key, least.getValue(), podsByValue.size()), isCertain);
            }
            List<Long> descending = podsByValue.values().stream()
                    .sorted(Comparator.reverseOrder())
                    .toList();
            mostPods = least.getValue() < 1 ? mostPods : Math.min(mostPods, descending.get(least.getValue() - 1));
        }
        return nodes.narrowed(nodes.labels(), fits, mostPods);
    }

    @Override
    public Map<String, String> labels(Machine machine, NodeLabels allowed, Set<String> keys) {
        Map<String, String> labels = new HashMap<>(machine.labels());
        Set<String> needed = new HashSet<>(allowed.stated().keySet());
        needed.add(Labels.ZONE);
        for (String key : needed) {
            ValueSet values = allowed.of(key);
            List<String> known = template.describesMachine(key) ? List.of() : template.values(key, allowed);
            String value = known.isEmpty() ? values.example() : known.get(0);
            if (value != null && (!values.mayBeAbsent() || (key.equals(Labels.ZONE) && !known.isEmpty()))) {
                labels.putIfAbsent(key, value);
            }
        }
        // The kubelet and the CSI drivers repeat some labels under other keys.
        for (String key : keys) {
            String value = labels.get(Labels.stable(key));
            if (value != null) {
                labels.put(key, value);
            }
        }
        return labels;
    }

    @Override
    public void count(Machine machine, int copies) {
        largest.clear();
        Resources share = machine.capacity().with(KarpenterPool.NODES, Quantity.of(1));
        used = copies > 0 ? used.plus(share) : used.minus(share);
    }

    /** Karpenter counts the domains of every NodePool in a spread, even of those that the pod does not select. */
    List<String> domains(SpreadConstraint spread, NodeRules rules) {
        boolean counts = spec.ready()
                && (!spread.honorsTaints() || spec.taints().stream().allMatch(rules::tolerates));
        String key = Labels.stable(spread.topologyKey());
        return counts && (!template.labels().of(key).isAllBut() || template.mayHaveOtherValues(key))
                ? template.values(key, template.labels())
                : List.of();
    }

    private Resources largest(List<MachineFit> fits) {
        Effort.spend(fits.size());
        Map<String, Quantity> most = new HashMap<>();
        for (String resource : spec.limits().names()) {
            fits.forEach(fit -> most.merge(resource, share(fit.machine(), resource), Quantity::max));
        }
        return Resources.of(most);
    }

    private static Quantity share(Machine machine, String resource) {
        return resource.equals(KarpenterPool.NODES)
                ? Quantity.of(1)
                : machine.capacity().get(resource).max(machine.allocatable().get(resource));
    }
}
