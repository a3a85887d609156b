package io.schedlint.engine.scaleup;

import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.NodeTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.simulation.PodSetPlacement;
import io.schedlint.filter.Headroom;
import io.schedlint.filter.NewNodeTopology;
import io.schedlint.filter.Skew;
import io.schedlint.model.Labels;
import io.schedlint.model.Requirement;
import io.schedlint.model.Saturating;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans the nodes for the pods that are Pending at one time. Each pod goes to a planned node if one takes it, else to a new one. */
final class NodeBatch {
    /** The room on existing nodes in one domain, which a spread keeps closed until other domains have caught up. */
    private static final class ExistingRoom {
        final Map<String, String> labels;
        long pods;

        ExistingRoom(Map<String, String> labels, long pods) {
            this.labels = labels;
            this.pods = pods;
        }
    }

    private final PodSetPlacement placement;
    private final NewNodeTopology topology;
    private final List<Choice> choices;
    private final List<PlannedNode> nodes = new ArrayList<>();
    private final List<PlannedNode> withRoom = new ArrayList<>();
    private final IdentityHashMap<Pool, Obstacle> obstacles = new IdentityHashMap<>();

    /** @param choices for each of the pod's alternatives and each pool, in the order in which to try them */
    NodeBatch(PodSetPlacement placement, NewNodeTopology topology, List<Choice> choices) {
        this.placement = placement;
        this.topology = topology;
        this.choices = choices;
    }

    /** Returns the nodes, which may hold only some of the pods. */
    List<PlannedNode> plan(long pendingPods, int mostNodes) {
        List<ExistingRoom> existing = existingRoom(pendingPods);
        long left = pendingPods;
        while (left > 0) {
            placement.deadline().check();
            // The scheduler has just rejected the existing nodes, so they can only take later pods.
            ExistingRoom room = nodes.isEmpty()
                    ? null
                    : existing.stream()
                            .filter(domain -> domain.pods > 0 && admits(domain.labels, List.of()))
                            .findFirst()
                            .orElse(null);
            if (room != null) {
                room.pods--;
                topology.add(room.labels);
                left--;
                continue;
            }
            PlannedNode node = withRoom.stream()
                    .filter(planned -> admits(planned.domains, partners(planned.choice)))
                    .findFirst()
                    .orElse(null);
            node = node != null || nodes.size() >= mostNodes ? node : newNode();
            if (node == null) {
                break;
            }
            left -= fill(node, left);
        }
        return nodes;
    }

    /** Why the pool added no node for the last pod that was tried; null if it was not asked. */
    @Nullable
    Obstacle obstacle(Pool pool) {
        return obstacles.get(pool);
    }

    private long fill(PlannedNode node, long left) {
        long pods = topology.keys().isEmpty() ? Math.min(left, node.choice.mostPods() - node.pods) : 1;
        node.pods += pods;
        topology.add(node.domains);
        if (node.pods == node.choice.mostPods()
                || topology.conflict(Labels.HOSTNAME, node.name, partners(node.choice)) != null) {
            withRoom.remove(node);
        }
        return pods;
    }

    private @Nullable PlannedNode newNode() {
        String name = Autoscalers.NEW_NODE + (placement.view().nodes().size() + nodes.size());
        for (Choice matched : choices) {
            Map<String, String> domains = new HashMap<>();
            Choice choice = matched instanceof Choice.Nodes possible ? inDomains(possible, name, domains) : matched;
            if (choice instanceof Choice.Nodes placed) {
                choice = placed.pool().withinLimits(placed, nodes, placement.view());
            }
            if (choice instanceof Choice.Nodes allowed) {
                PlannedNode node = new PlannedNode(name, allowed, domains);
                nodes.add(node);
                withRoom.add(node);
                obstacles.clear();
                return node;
            }
            Obstacle obstacle = ((Choice.None) choice).obstacle();
            obstacles.merge(obstacle.pool(), obstacle, NodeBatch::moreHopeful);
        }
        return null;
    }

    private static Obstacle moreHopeful(Obstacle one, Obstacle other) {
        if (one.isCertain() != other.isCertain()) {
            return one.isCertain() ? other : one;
        }
        return other.detail().step().compareTo(one.detail().step()) > 0 ? other : one;
    }

    /** Chooses the node's value for each topology key, which is the one with the fewest pods, and puts it in {@code domains}. */
    private Choice inDomains(Choice.Nodes possible, String name, Map<String, String> domains) {
        NodeTemplate template = possible.pool().template();
        Choice.Nodes choice = possible;
        for (String key : topology.keys()) {
            String stable = Labels.stable(key);
            List<String> values = key.equals(Labels.HOSTNAME) ? List.of(name) : values(choice, stable);
            String value = values.stream()
                    .filter(each -> topology.conflict(key, each, partners(possible)) == null)
                    .min(Comparator.comparingInt(each -> topology.podsIn(key, each)))
                    .orElse(null);
            boolean mayHaveOthers = !key.equals(Labels.HOSTNAME)
                    && template.mayHaveOtherValues(stable)
                    && !(PoolMatcher.describesMachine(template, stable)
                            && !template.mayHaveOtherMachines(choice.labels()));
            if (value == null) {
                NewNodeTopology.Conflict conflict =
                        topology.conflict(key, values.isEmpty() ? null : values.get(0), partners(possible));
                if (conflict != null) {
                    return Choice.none(choice.pool(), new Obstacle.Topology(conflict), !mayHaveOthers);
                }
                if (mayHaveOthers) {
                    return Choice.none(
                            choice.pool(),
                            new Obstacle.UnmetLabel(new Requirement(key, Requirement.Operator.EXISTS, List.of())),
                            false);
                }
            } else {
                domains.put(key, value);
                choice = key.equals(Labels.HOSTNAME) ? choice : having(choice, stable, value);
            }
        }
        return choice;
    }

    private static List<String> values(Choice.Nodes choice, String key) {
        NodeTemplate template = choice.pool().template();
        return PoolMatcher.describesMachine(template, key)
                ? choice.fits().stream()
                        .map(fit -> fit.machine().labels().get(key))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList()
                : template.values(key, choice.labels());
    }

    private static Choice.Nodes having(Choice.Nodes choice, String key, String value) {
        NodeLabels labels = Objects.requireNonNullElse(
                choice.labels().meeting(List.of(Requirement.equal(key, value))), choice.labels());
        List<MachineFit> fits = PoolMatcher.describesMachine(choice.pool().template(), key)
                ? choice.fits().stream()
                        .filter(fit -> value.equals(fit.machine().labels().get(key)))
                        .toList()
                : choice.fits();
        return choice.narrowed(labels, fits, Long.MAX_VALUE);
    }

    private boolean admits(Map<String, String> labels, List<Pod> partners) {
        return topology.keys().stream().allMatch(key -> topology.conflict(key, labels.get(key), partners) == null);
    }

    private static List<Pod> partners(Choice.Nodes choice) {
        return choice.pool().seesDaemonSetPodsAsPartners() ? choice.daemonSetPods() : List.of();
    }

    /** Without a spread there is none, or the scheduler would have used it. */
    private List<ExistingRoom> existingRoom(long enough) {
        Skew skew = placement.chain().skews().stream()
                .filter(each -> !each.constraint().topologyKey().equals(Labels.HOSTNAME))
                .findFirst()
                .orElse(null);
        if (skew == null || enough == 1) {
            return List.of();
        }
        Headroom headroom = placement.headroom();
        NodeSet usable = headroom.usable();
        List<ExistingRoom> rooms = new ArrayList<>();
        skew.index().domainsOf(usable).stream().forEach(domain -> {
            NodeSet inDomain = skew.index().nodesIn(domain).within(usable);
            Map<String, String> labels = new HashMap<>(
                    placement.view().nodes().node(inDomain.first()).labels());
            rooms.add(new ExistingRoom(
                    labels,
                    inDomain.stream().limit(enough).mapToLong(headroom::room).reduce(0, Saturating::add)));
        });
        return rooms;
    }
}
