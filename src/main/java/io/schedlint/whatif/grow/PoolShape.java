package io.schedlint.whatif.grow;

import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.document.InputException;
import io.schedlint.model.Labels;
import io.schedlint.model.NearMiss;
import io.schedlint.model.Quantity;
import io.schedlint.model.Resources;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.node.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the nodes that a pool would add, based on its existing nodes and on what the settings declare. */
public final class PoolShape {
    private static final Resources UNLESS_DECLARED =
            Resources.of(Map.of(Resources.PODS, Quantity.of(110), Resources.EPHEMERAL_STORAGE, Quantity.UNLIMITED));

    private final ClusterView view;
    private final String name;
    private final @Nullable DeclaredPool declared;
    private final List<Node> members;

    private PoolShape(ClusterView view, String name, @Nullable DeclaredPool declared, List<Node> members) {
        this.view = view;
        this.name = name;
        this.declared = declared;
        this.members = members;
    }

    /** @param name a pool as the audit lists it, a declared pool, or a node to treat as a pool of its own */
    public static PoolShape named(ClusterView view, String name) {
        DeclaredPool declared = view.settings().nodePools().stream()
                .filter(pool -> pool.name().equals(name))
                .findFirst()
                .orElse(null);
        List<Node> members = view.nodes().list().stream()
                .filter(node -> node.group().equals(name) || isDeclaredAs(declared, node))
                .toList();
        if (members.isEmpty() && declared == null) {
            int number = view.nodes().number(name);
            if (number < 0) {
                throw unknown(view, name);
            }
            members = List.of(view.nodes().node(number));
        }
        if (members.isEmpty()
                && declared != null
                && !(declared.allocatable().has(Resources.CPU)
                        && declared.allocatable().has(Resources.MEMORY))) {
            throw new InputException("pool " + name
                    + " has no node to copy: give it an allocatable with cpu and memory under nodePools");
        }
        return new PoolShape(view, name, declared, members);
    }

    public static String zoneOf(Node node) {
        return node.labels().getOrDefault(Labels.ZONE, node.labels().getOrDefault(Labels.BETA_ZONE, ""));
    }

    public String name() {
        return name;
    }

    /** How many nodes the pool may add once the leaving nodes are gone; {@code MAX_VALUE} if it declares no limit. */
    int spare(Set<String> leaving) {
        return declared == null
                ? Integer.MAX_VALUE
                : Math.max(0, declared.maxNodes() - (int) staying(leaving).count());
    }

    int zones() {
        return models().size();
    }

    /** Puts each new node in the zone where the pool has the fewest nodes, not counting those that are leaving. */
    List<NodeCopy> nodes(int count, Set<String> leaving) {
        SortedMap<String, NodeCopy> models = models();
        Map<String, Integer> sizes = new TreeMap<>();
        models.keySet().forEach(zone -> sizes.put(zone, 0));
        staying(leaving).forEach(node -> sizes.computeIfPresent(zoneOf(node), (zone, size) -> size + 1));
        List<NodeCopy> nodes = new ArrayList<>();
        for (int index = 1; index <= count; index++) {
            String zone = Collections.min(sizes.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            sizes.merge(zone, 1, Integer::sum);
            NodeCopy model = Objects.requireNonNull(models.get(zone));
            nodes.add(new NodeCopy(
                    NodeCopy.of(view, model.node(), name + "-new-" + index).node(), model.model()));
        }
        return nodes;
    }

    private Stream<Node> staying(Set<String> leaving) {
        return members.stream().filter(node -> !leaving.contains(node.name()));
    }

    /** A model node for each zone. A pool with no nodes and no zone label is assumed to span the cluster's zones. */
    private SortedMap<String, NodeCopy> models() {
        String onlyZone = declared == null
                ? null
                : declared.labels().getOrDefault(Labels.ZONE, declared.labels().get(Labels.BETA_ZONE));
        List<Node> examples = members.isEmpty() ? view.nodes().list() : members;
        Set<String> zones = examples.stream().map(PoolShape::zoneOf).collect(Collectors.toCollection(TreeSet::new));
        zones.remove("");
        if (onlyZone != null || zones.isEmpty()) {
            zones = Set.of(Objects.requireNonNullElse(onlyZone, ""));
        }
        Node usual = members.isEmpty() ? blank() : usualMember();
        SortedMap<String, NodeCopy> models = new TreeMap<>();
        for (String zone : zones) {
            Map<String, String> labels = new HashMap<>(usual.labels());
            labels.keySet().removeIf(PoolShape::isAboutPlace);
            Stream.concat(examples.stream(), view.nodes().list().stream())
                    .filter(node -> zoneOf(node).equals(zone))
                    .findFirst()
                    .ifPresent(neighbour -> labels.putAll(placeOf(neighbour, usual.name())));
            Node node = usual;
            if (declared != null) {
                labels.putAll(declared.labels());
                node = node.withTaints(
                                Stream.concat(node.taints().stream(), declared.taints().stream())
                                        .distinct()
                                        .toList(),
                                false)
                        .withAllocatable(declared.allocatable().orElse(node.allocatable()));
            }
            models.put(
                    zone, new NodeCopy(node.withLabels(usual.name(), labels), members.isEmpty() ? "" : usual.name()));
        }
        return models;
    }

    /** A node of the pool's most common size, without the labels and taints that only some such nodes have. */
    private Node usualMember() {
        List<Node> alike = commonest(
                members,
                node -> node.allocatable().count(Resources.CPU) + " "
                        + node.labels().get(Labels.INSTANCE_TYPE));
        Node model = NodeCopy.healthy(view, alike.get(0));
        Map<String, String> labels = new HashMap<>(model.labels());
        labels.keySet()
                .removeIf(key -> !alike.stream().allMatch(node -> node.labels().containsKey(key)));
        return model.withLabels(model.name(), labels)
                .withTaints(
                        model.taints().stream()
                                .filter(taint -> alike.stream()
                                        .allMatch(node -> node.taints().contains(taint)))
                                .toList(),
                        false);
    }

    /** A node with only what every kubelet adds. It has the most common OS and architecture of the cluster. */
    private Node blank() {
        Map<String, String> labels = new HashMap<>(Map.of(Labels.OS, "linux", Labels.ARCH, "amd64"));
        labels.replaceAll((key, otherwise) -> {
            LabelIndex index = view.nodes().label(key);
            return index.values().stream()
                    .max(Comparator.comparingInt(index::nodesWith))
                    .orElse(otherwise);
        });
        return new Node(NodeLabels.NEW_NAME, labels, List.of(), false, UNLESS_DECLARED, Resources.NONE, "", "", null);
    }

    /** Copies the neighbour's topology labels. Its own name becomes the model's name, which each new node replaces. */
    private static Map<String, String> placeOf(Node neighbour, String modelName) {
        Map<String, String> place = new HashMap<>(neighbour.labels());
        place.keySet().removeIf(key -> !isAboutPlace(key));
        String hostname = neighbour.labels().getOrDefault(Labels.HOSTNAME, neighbour.name());
        place.replaceAll((key, value) -> value.equals(hostname) || value.equals(neighbour.name()) ? modelName : value);
        return place;
    }

    private static boolean isAboutPlace(String key) {
        return Labels.stable(key).startsWith("topology.");
    }

    private static List<Node> commonest(List<Node> nodes, Function<Node, String> likeness) {
        return Collections.max(
                nodes.stream()
                        .collect(Collectors.groupingBy(likeness, LinkedHashMap::new, Collectors.toList()))
                        .values(),
                Comparator.comparingInt(List::size));
    }

    /** Well-known labels, which any node may have, are not enough to identify a pool's nodes. */
    private static boolean isDeclaredAs(@Nullable DeclaredPool pool, Node node) {
        return pool != null
                && pool.labels().keySet().stream().anyMatch(key -> !key.contains("kubernetes.io/"))
                && node.labels().entrySet().containsAll(pool.labels().entrySet())
                && node.taints().containsAll(pool.taints());
    }

    private static InputException unknown(ClusterView view, String name) {
        Set<String> known = new TreeSet<>();
        view.nodes().list().forEach(node -> known.add(node.group()));
        view.settings().nodePools().forEach(pool -> known.add(pool.name()));
        known.remove("");
        String guess = NearMiss.suggestion(name, known);
        return new InputException("there is no pool " + name
                + (!guess.isEmpty()
                        ? guess
                        : ": name " + (known.isEmpty() ? "" : "a pool (" + Prose.list(List.copyOf(known)) + "), ")
                                + "a node to copy, or a pool that --config declares under nodePools"));
    }
}
