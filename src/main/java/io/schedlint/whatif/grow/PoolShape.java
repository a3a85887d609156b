package io.schedlint.whatif.grow;

import io.schedlint.advice.text.Prose;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.autoscaling.NodeGroupTemplate;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.document.InputException;
import io.schedlint.model.Labels;
import io.schedlint.model.NearMiss;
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

    private final ClusterView view;
    private final String name;
    private final @Nullable DeclaredPool declared;
    private final List<Node> members;

    /** Null unless it is one of cluster-autoscaler's groups, or is declared. */
    private final @Nullable NodeGroupTemplate template;

    private PoolShape(
            ClusterView view,
            String name,
            @Nullable DeclaredPool declared,
            List<Node> members,
            @Nullable NodeGroupTemplate template) {
        this.view = view;
        this.name = name;
        this.declared = declared;
        this.members = members;
        this.template = template;
    }

    /** @param name a pool as the audit lists it, a declared pool, one of cluster-autoscaler's groups, or a node to treat as a pool of its own */
    public static PoolShape named(ClusterView view, String name) {
        DeclaredPool declared = view.settings().nodePools().stream()
                .filter(pool -> pool.name().equals(name))
                .findFirst()
                .orElse(null);
        List<Node> members = view.nodes().list().stream()
                .filter(node -> node.group().equals(name) || isDeclaredAs(declared, node))
                .toList();
        Pool group = groupOf(view, name, members);
        NodeGroupTemplate template =
                group != null && group.template() instanceof NodeGroupTemplate found ? found : null;
        if (members.isEmpty() && group != null && template != null && template.node() != null) {
            members = template.state().size() == 0
                    ? List.of()
                    : group.members().stream().mapToObj(view.nodes()::node).toList();
        } else if (members.isEmpty() && view.nodes().number(name) >= 0) {
            members = List.of(view.nodes().node(view.nodes().number(name)));
        } else if (members.isEmpty()) {
            throw view.pools().stream().anyMatch(pool -> pool.name().equals(name))
                    ? new InputException(
                            "pool " + name
                                    + " has no node to copy: declare its allocatable cpu and memory under nodePools in the --config file")
                    : unknown(view, name);
        }
        return new PoolShape(view, name, declared, members, template);
    }

    /** The autoscaler's group of that name, or with exactly those nodes. */
    private static @Nullable Pool groupOf(ClusterView view, String name, List<Node> members) {
        return view.pools().stream()
                .filter(pool -> pool.template() instanceof NodeGroupTemplate group
                        && (pool.name().equals(name)
                                || (!members.isEmpty()
                                        && members.size() == pool.members().size()
                                        && members.stream()
                                                .allMatch(node -> pool.members()
                                                        .contains(view.nodes().number(node.name())))
                                        && group.node() != null)))
                .findFirst()
                .orElse(null);
    }

    public static String zoneOf(Node node) {
        return node.labels().getOrDefault(Labels.ZONE, node.labels().getOrDefault(Labels.BETA_ZONE, ""));
    }

    public String name() {
        return name;
    }

    /** How many nodes the pool may add once the leaving nodes are gone; {@code MAX_VALUE} if it declares no limit. */
    int spare(Set<String> leaving) {
        return template == null
                ? Integer.MAX_VALUE
                : Math.max(
                        0, template.state().maxSize() - (int) staying(leaving).count());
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
        Node usual = members.isEmpty()
                ? Objects.requireNonNull(Objects.requireNonNull(template).node())
                : usualMember();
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
        view.pools().stream()
                .filter(pool -> pool.template() instanceof NodeGroupTemplate)
                .forEach(pool -> known.add(pool.name()));
        known.remove("");
        String guess = NearMiss.suggestion(name, known);
        return new InputException("there is no pool " + name
                + (!guess.isEmpty()
                        ? guess
                        : ": name " + (known.isEmpty() ? "" : "a pool (" + Prose.list(List.copyOf(known)) + "), ")
                                + "a node to copy, or a pool that --config declares under nodePools"));
    }
}
