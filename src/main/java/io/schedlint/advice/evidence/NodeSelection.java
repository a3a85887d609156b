package io.schedlint.advice.evidence;

import io.schedlint.advice.text.NodeLabelVocabulary;
import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.autoscaling.MachineSize;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.engine.pools.PoolFit;
import io.schedlint.engine.scaleup.Obstacle;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.devices.DynamicResources;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes that a pod selects. If it selects none, what is wrong and which nodes it would select once corrected. */
public final class NodeSelection {
    private static final int MOST_REPORTED = 5;

    /** A requirement that some node meets, but no node that also meets the earlier requirements. */
    public record Clash(NodeRequirement nodeRequirement, List<NodeRequirement> met, NodeSet meant) {}

    /**
     * A requirement that no node meets.
     *
     * @param mended the corrected requirement; null if there is no good guess
     * @param suggested the nodes that meet the corrected requirement
     * @param meant the nodes that meet the earlier requirements
     * @param untold how many more such requirements are not reported
     */
    public record Typo(
            NodeRequirement nodeRequirement,
            @Nullable Requirement mended,
            NodeSet suggested,
            NodeSet meant,
            int untold) {}

    private final Evidence evidence;
    private final NodeTable table;
    private final NodeLabelVocabulary vocabulary;
    private final List<Clash> clashes = new ArrayList<>();
    private final List<Typo> typos = new ArrayList<>();
    private final List<Pool> pools = new ArrayList<>();
    private final NodeSet meant;
    private final NodeSet required;
    private NodeSet sentTo = NodeSet.NONE;
    private boolean isOfNodes;

    NodeSelection(Evidence evidence) {
        this.evidence = evidence;
        table = evidence.nodes();
        vocabulary = new NodeLabelVocabulary(evidence.view());
        boolean isDaemonSet = evidence.kind().isDaemonSet();
        if (isDaemonSet && evidence.assessment().wanted() > 0) {
            meant = evidence.attempt().progress().missedNodes();
            // Admission may have added a selector that the controller knows nothing of.
            sentTo = meant.intersects(evidence.chain().eligible()) ? NodeSet.NONE : meant;
        } else {
            isOfNodes = !isMeantForPools();
            NodeSet selected = isOfNodes ? withRequestedDevices(evidence, selected()) : NodeSet.NONE;
            meant = wouldGoToAPool(selected) ? NodeSet.NONE : selected;
        }
        // A DaemonSet that targets no node is explained by the nodes that it was meant to target.
        required = isDaemonSet ? meant : NodeSet.NONE;
    }

    /** A pod that requests or claims a device such as a GPU is meant for the nodes that have one. */
    public static NodeSet withRequestedDevices(Evidence evidence, NodeSet nodes) {
        NodeSet meant = nodes;
        for (String resource : evidence.request().names()) {
            if (Resources.isExtended(resource)
                    && evidence.request().count(resource) > 0
                    && evidence.view().classFor(resource) == null) {
                meant = meant.minus(
                                evidence.healthyNodes().allocatable(resource).below(1))
                        .orElse(meant);
            }
        }
        DynamicResources devices = evidence.chain().devices();
        return devices.isActive() ? devices.byNode().likeliest(meant) : meant;
    }

    public NodeSet meant() {
        return meant;
    }

    NodeSet required() {
        return required;
    }

    /** Whether the pod's own selection is compared with existing nodes, and not with pools or a DaemonSet's nodes. */
    public boolean isOfNodes() {
        return isOfNodes;
    }

    /** The nodes that nodeName or a DaemonSet assigns the pod to, although it does not select them. */
    public NodeSet sentTo() {
        return sentTo;
    }

    public List<Clash> clashes() {
        return List.copyOf(clashes);
    }

    public List<Typo> typos() {
        return List.copyOf(typos);
    }

    /** The pools that the pod is meant for, but whose new nodes could not run it. */
    public List<Pool> pools() {
        return List.copyOf(pools);
    }

    /** Guesses the node meant by a {@code nodeName} that does not exist; null if there is no good guess. */
    public @Nullable String meantName() {
        return NearMiss.among(
                evidence.rules().nodeName(),
                table.list().stream().map(Node::name).toList());
    }

    /** Whether the pod is meant for nodes that do not exist yet, so that existing nodes need no explanation. */
    private boolean isMeantForPools() {
        if (evidence.view().pools().isEmpty()) {
            return false;
        }
        FilterChain idle = new FilterChain(evidence.view().idle(), evidence.pod());
        boolean fitsNoNode = idle.fit().tooSmall().covers(idle.eligible());
        if (evidence.assessment().upperBound().offers().stream()
                .anyMatch(offer -> offer.pool().isDescribed() && offer.likelyPods() > 0)) {
            return fitsNoNode;
        }
        PoolFit fit = new PoolFit(idle, List.of(), evidence.kind());
        // No node takes the pod even when idle, and a pool has the labels and taints that it asks for.
        boolean isForAPool = idle.eligible().isEmpty()
                && evidence.assessment().autoscaling().obstacles().stream()
                        .anyMatch(obstacle -> obstacle.isCertain()
                                && obstacle.pool().isDescribed()
                                && obstacle.detail().step().compareTo(Obstacle.Step.MACHINES) >= 0
                                && !table.selectedBy(evidence.rules()).isEmpty());
        boolean selectsNodes = !table.selectedBy(evidence.rules()).isEmpty();
        boolean isOutgrown = false;
        for (Pool pool : evidence.view().pools()) {
            List<MachineSize> machines = pool.isDescribed()
                            && pools.size() < Prose.MOST_LISTED
                            && (pool.kind() == Pool.Kind.DESCRIBED || fit.tolerates(pool))
                    ? fit.machines(pool)
                    : List.of();
            // A pool matters beside existing nodes only if it has larger machines, or they lack a device.
            boolean isLarger = fitsNoNode
                    && pool.maxNewNodes() > 0
                    && fit.tolerates(pool)
                    && machines.stream().anyMatch(machine -> outgrows(machine, idle.eligible()));
            boolean isAskedForDevice = missingDevices()
                    .anyMatch(device ->
                            fit.tolerates(pool) || machines.stream().anyMatch(machine -> !machine.lacks(device)));
            if (!machines.isEmpty() && (!selectsNodes || isLarger || isAskedForDevice)) {
                pools.add(pool);
                isOutgrown |= isLarger;
            }
        }
        return isForAPool || (!pools.isEmpty() && (!selectsNodes || isOutgrown));
    }

    /** Once its selector is corrected, a pod that tolerates none of these nodes would get a new one from a pool that it does. */
    private boolean wouldGoToAPool(NodeSet selected) {
        boolean isUnguessed = !clashes.isEmpty()
                || typos.stream().anyMatch(typo -> typo.suggested().isEmpty());
        return isUnguessed
                && evidence.healthyNodes().taintedFor(evidence.rules()).covers(selected)
                && evidence.view().pools().stream()
                        .anyMatch(pool -> pool.kind() == Pool.Kind.DESCRIBED
                                && pool.shape().taints().stream().allMatch(evidence.rules()::tolerates));
    }

    /** Whether the machine has more of a resource that all of the nodes have too little of. */
    private boolean outgrows(MachineSize machine, NodeSet nodes) {
        return evidence.request().names().stream()
                .anyMatch(resource -> machine.size().has(resource)
                        && evidence.healthyNodes()
                                .allocatable(resource)
                                .below(Math.min(
                                        evidence.request().count(resource),
                                        machine.size().count(resource)))
                                .covers(nodes));
    }

    private Stream<String> missingDevices() {
        return evidence.request().names().stream()
                .filter(resource -> Resources.isDevice(resource)
                        && evidence.request().count(resource) > 0
                        && !table.resources().contains(resource)
                        && evidence.view().classFor(resource) == null);
    }

    private NodeSet selected() {
        NodeSet selected = table.selectedBy(evidence.rules());
        String name = evidence.rules().nodeName();
        if (table.number(name) >= 0) {
            NodeSet named = NodeSet.of(table.number(name));
            sentTo = named.minus(selected);
            return named;
        }
        if (!name.isEmpty()) {
            String guess = meantName();
            return guess == null ? NodeSet.NONE : NodeSet.of(table.number(guess));
        }
        // The terms are ORed, so follow the one that comes closest to matching.
        return !selected.isEmpty()
                ? selected
                : NodeRequirement.alternatives(evidence).stream()
                        .min(Comparator.comparingLong(
                                term -> term.stream().filter(this::isBroken).count()))
                        .map(this::follow)
                        .orElse(table.all());
    }

    private NodeSet follow(List<NodeRequirement> nodeRequirements) {
        NodeSet nodes = table.all();
        List<NodeRequirement> met = new ArrayList<>();
        List<NodeRequirement> broken = new ArrayList<>(nodeRequirements);
        List<NodeRequirement> sound = nodeRequirements.stream()
                .filter(nodeRequirement -> !isBroken(nodeRequirement))
                .toList();
        for (NodeRequirement nodeRequirement : sound) {
            if (nodes.intersects(nodeRequirement.nodes(table))) {
                nodes = nodes.within(nodeRequirement.nodes(table));
                met.add(nodeRequirement);
            } else if (sound.size() > 1 && clashes.size() < MOST_REPORTED) {
                clashes.add(new Clash(nodeRequirement, List.copyOf(met), nodes));
            }
        }
        broken.removeAll(new HashSet<>(sound));
        for (NodeRequirement nodeRequirement : broken.subList(0, Math.min(MOST_REPORTED, broken.size()))) {
            Requirement mended = nodeRequirement.form() == NodeRequirement.Form.NAME
                    ? null
                    : vocabulary.mend(nodeRequirement.requirement());
            NodeSet suggested = mended == null ? NodeSet.NONE : table.matching(mended);
            typos.add(new Typo(
                    nodeRequirement,
                    mended,
                    suggested,
                    nodes,
                    typos.size() == MOST_REPORTED - 1 ? broken.size() - MOST_REPORTED : 0));
            boolean isOnlyInPool = suggested.isEmpty() && mended != null && vocabulary.poolFor(mended) != null;
            nodes = isOnlyInPool ? NodeSet.NONE : nodes.within(suggested).orElse(nodes);
        }
        return nodes;
    }

    private boolean isBroken(NodeRequirement nodeRequirement) {
        return nodeRequirement.nodes(table).isEmpty()
                && (nodeRequirement.form() == NodeRequirement.Form.NAME
                        || vocabulary.poolFor(nodeRequirement.requirement()) == null);
    }
}
