package io.schedlint.engine.queue;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.ResourceColumn;
import io.schedlint.engine.queue.QueueObstacle.TooLittleRoom.Limit;
import io.schedlint.model.Effort;
import io.schedlint.model.Labels;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.Requirement;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.ResourceFlavor;
import io.schedlint.model.queue.Topology;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the pods that fit in the domains of a flavor's topology, as Kueue's topology-aware scheduling does. */
final class TopologyRoom {
    /** A domain of the narrowest level. Kueue adds up the free resources of its nodes. */
    private static final class Leaf {
        final int firstNode;
        final long[] free;

        Leaf(int firstNode, int resources) {
            this.firstNode = firstNode;
            free = new long[resources];
        }
    }

    private static final Set<String> UNREADY = Set.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");

    private final ClusterView view;
    /** What has been freed on each node, in the scheduler's units. Taking makes it negative. */
    private final Map<String, Map<Integer, Long>> freed = new HashMap<>();

    TopologyRoom(ClusterView view) {
        this.view = view;
    }

    /** @param sign 1 if the pod leaves its node, and -1 if it comes back */
    void free(Pod pod, int sign) {
        int node = view.nodes().number(pod.nodeName());
        if (node >= 0) {
            free(node, sizeOf(pod), sign);
        }
    }

    private void free(int node, Resources size, long copies) {
        size.names()
                .forEach(resource -> freed.computeIfAbsent(resource, unused -> new HashMap<>())
                        .merge(node, copies * size.count(resource), Long::sum));
    }

    /** Returns null if all pods of the set fit. */
    QueueObstacle.@Nullable TooLittleRoom obstacle(PodSetRequest set, ResourceFlavor flavor) {
        return new Count(set, flavor).obstacle();
    }

    /** Takes the room for a set that fits, in the domain that it fills best. */
    void take(PodSetRequest set, ResourceFlavor flavor) {
        Count count = new Count(set, flavor);
        long left = set.count();
        List<Leaf> best = count.domains.stream()
                .filter(domain -> count.pods(domain) >= set.count())
                .min(Comparator.comparingLong(count::pods))
                .orElse(List.of());
        for (Leaf leaf : best) {
            long pods = Math.min(left, count.pods(leaf));
            free(leaf.firstNode, count.size, -pods);
            left -= pods;
        }
    }

    private static Resources sizeOf(Pod pod) {
        Map<String, Quantity> size = new HashMap<>(pod.spec().sizing().request().amounts());
        size.values().removeIf(Quantity::isZero);
        size.put(Resources.PODS, Quantity.of(1));
        return Resources.of(size);
    }

    /** One pod set in one flavor. */
    private final class Count {
        private final PodSetRequest set;
        private final ResourceFlavor flavor;
        private final Resources size;
        private final List<String> resources;
        private final long[] amounts;
        private final String level;
        private final Collection<List<Leaf>> domains;
        private Limit limit = Limit.RESOURCE;
        private String subject = "";

        Count(PodSetRequest set, ResourceFlavor flavor) {
            this.set = set;
            this.flavor = flavor;
            size = sizeOf(set.pod());
            resources = List.copyOf(size.names());
            amounts = resources.stream().mapToLong(size::count).toArray();
            level = set.topology() != null && set.topology().isRequired()
                    ? set.topology().level()
                    : "";
            List<String> levels = Objects.requireNonNull(
                            view.find(ObjectKey.of(Kueue.TOPOLOGY, flavor.topology()), Topology.class))
                    .levels();
            domains = domains(usableNodes(levels), levels);
        }

        private NodeSet usableNodes(List<String> levels) {
            NodeTable table = view.nodes();
            NodeSet unready = NodeSet.union(table.taints().entrySet().stream()
                    .filter(taint -> UNREADY.contains(taint.getKey().key()))
                    .map(Map.Entry::getValue)
                    .toList());
            NodeSet nodes = table.all();
            nodes = narrow(
                    nodes,
                    table.matchingAll(Requirement.equal(flavor.nodeLabels()))
                            .minus(table.cordoned())
                            .minus(unready),
                    Limit.NO_NODES,
                    "");
            for (String key : levels) {
                nodes = narrow(nodes, table.label(key).labelled(), Limit.LABEL, key);
            }
            // Kueue looks at single nodes only if the narrowest level is the hostname.
            if (levels.lastIndexOf(Labels.HOSTNAME) == levels.size() - 1) {
                NodeRules rules = set.rules().plusTolerations(flavor.tolerations());
                for (Map.Entry<Taint, NodeSet> taint : table.taints().entrySet()) {
                    if (!rules.tolerates(taint.getKey())) {
                        nodes = narrow(
                                nodes,
                                nodes.minus(taint.getValue()),
                                Limit.TAINT,
                                taint.getKey().toString());
                    }
                }
                nodes = narrow(nodes, table.selectedBy(rules), Limit.SELECTOR, "");
            }
            return nodes;
        }

        /** Remembers the step that leaves no node. */
        private NodeSet narrow(NodeSet nodes, NodeSet allowed, Limit cause, String about) {
            NodeSet left = nodes.within(allowed);
            if (left.isEmpty() && limit == Limit.RESOURCE) {
                limit = cause;
                subject = about;
            }
            return left;
        }

        /** The leaves under each domain of the required level. A name such as a rack's may recur under other parents. */
        private Collection<List<Leaf>> domains(NodeSet nodes, List<String> levels) {
            Effort.spend((long) nodes.size() * (levels.size() + resources.size()));
            List<LabelIndex> labels = levels.stream().map(view.nodes()::label).toList();
            List<ResourceColumn> columns =
                    resources.stream().map(view.occupancyFor(set.pod())::free).toList();
            Map<List<Integer>, Leaf> leaves = new HashMap<>();
            Map<List<Integer>, List<Leaf>> byDomain = new LinkedHashMap<>();
            nodes.stream().forEach(node -> {
                List<Integer> path =
                        labels.stream().map(label -> label.domainOf(node)).toList();
                Leaf leaf = leaves.computeIfAbsent(path, unused -> new Leaf(node, amounts.length));
                if (leaf.firstNode == node) {
                    byDomain.computeIfAbsent(path.subList(0, levels.indexOf(level) + 1), unused -> new ArrayList<>())
                            .add(leaf);
                }
                for (int index = 0; index < amounts.length; index++) {
                    leaf.free[index] += columns.get(index).get(node)
                            + freed.getOrDefault(resources.get(index), Map.of()).getOrDefault(node, 0L);
                }
            });
            return byDomain.values();
        }

        private long pods(Leaf leaf) {
            int scarcest = scarcest(leaf);
            return Math.max(0, leaf.free[scarcest] / amounts[scarcest]);
        }

        private int scarcest(Leaf leaf) {
            int scarcest = 0;
            for (int index = 1; index < amounts.length; index++) {
                if (leaf.free[index] / amounts[index] < leaf.free[scarcest] / amounts[scarcest]) {
                    scarcest = index;
                }
            }
            return scarcest;
        }

        private long pods(List<Leaf> domain) {
            return domain.stream().mapToLong(this::pods).sum();
        }

        QueueObstacle.@Nullable TooLittleRoom obstacle() {
            List<Leaf> largest =
                    domains.stream().max(Comparator.comparingLong(this::pods)).orElse(List.of());
            return pods(largest) >= set.count()
                    ? null
                    : new QueueObstacle.TooLittleRoom(
                            flavor,
                            level,
                            pods(largest),
                            set.count(),
                            limit,
                            largest.isEmpty() ? subject : resources.get(scarcest(largest.get(0))));
        }
    }
}
