package io.schedlint.cluster.nodes;

import io.schedlint.model.Effort;
import io.schedlint.model.Lazy;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The nodes, numbered consecutively, with indexes of their labels, taints and allocatable resources. */
public final class NodeTable {
    private static final NodeTable EMPTY = new NodeTable();

    private final Node[] nodes;
    private final Numbering numbers;
    private final SortedMap<String, Supplier<LabelIndex>> labels = new TreeMap<>();
    private final Map<Taint, NodeSet> taints = new LinkedHashMap<>();
    private final SortedMap<String, ResourceColumn> allocatable = new TreeMap<>();
    private final NodeSet all;
    private final NodeSet cordoned;
    private final LabelIndex unknownLabel;
    private final ResourceColumn nothing;
    private final Lazy<Instant> newest = new Lazy<>(this::findNewest);

    private NodeTable() {
        nodes = new Node[0];
        numbers = Numbering.EMPTY;
        all = NodeSet.NONE;
        cordoned = NodeSet.NONE;
        unknownLabel = LabelIndex.NONE;
        nothing = ResourceColumn.EMPTY;
    }

    private NodeTable(NodeTable base, List<Node> changes) {
        Effort.spend(base.size() + 16L * changes.size());
        numbers = base.numbers.plus(changes.stream().map(Node::name).toList());
        nodes = Arrays.copyOf(base.nodes, numbers.size());
        BitSet touched = new BitSet();
        for (Node node : changes) {
            nodes[number(node.name())] = node;
            touched.set(number(node.name()));
        }
        NodeSet changed = new NodeSet(touched);

        all = range(size());
        cordoned = base.cordoned
                .minus(changed)
                .plus(changed.where(node -> node(node).cordoned()));
        unknownLabel = LabelIndex.NONE.plus(size(), Map.of());
        nothing = base.nothing.with(size(), NodeSet.NONE, node -> 0);
        indexLabels(base, changed);
        indexTaints(base, changed);
        indexSizes(base, changed);
    }

    /** Numbered in the order of their names. */
    public static NodeTable of(Collection<Node> nodes) {
        return EMPTY.with(
                nodes.stream().sorted(Comparator.comparing(Node::name)).toList());
    }

    /** A copy that shares what has not changed. Existing nodes keep their numbers, and new ones follow them. */
    public NodeTable with(List<Node> changes) {
        return changes.isEmpty() ? this : new NodeTable(this, changes);
    }

    private void indexLabels(NodeTable base, NodeSet changed) {
        if (size() == base.size()
                && changed.stream()
                        .allMatch(node ->
                                node(node).labels().equals(base.node(node).labels()))) {
            labels.putAll(base.labels);
            return;
        }
        Map<String, Map<String, List<Integer>>> members = new HashMap<>();
        base.labelKeys().forEach(key -> members.put(key, new LinkedHashMap<>()));
        changed.stream()
                .boxed()
                .forEach(node -> node(node)
                        .labels()
                        .forEach((key, value) -> members.computeIfAbsent(key, unused -> new LinkedHashMap<>())
                                .computeIfAbsent(value, unused -> new ArrayList<>(1))
                                .add(node)));
        boolean onlyAdds = changed.first() >= base.size();
        int count = size();
        members.forEach((key, byValue) -> {
            Supplier<LabelIndex> earlier = base.labels.get(key);
            if (onlyAdds && earlier != null) {
                // A scale-up adds nodes many times over, and must not build the indexes that nothing asks for.
                labels.put(key, new Lazy<>(() -> earlier.get().plus(count, byValue)));
                return;
            }
            LabelIndex before = base.label(key);
            if (before.domainCount() == 0) {
                LabelIndex index = before.plus(size(), byValue);
                labels.put(key, () -> index);
            } else if (!byValue.isEmpty() || !changed.covers(before.labelled())) {
                // A review asks about few of the keys.
                labels.put(key, new Lazy<>(() -> before.with(size(), changed, byValue)));
            }
        });
    }

    private void indexTaints(NodeTable base, NodeSet changed) {
        Map<Taint, BitSet> added = new LinkedHashMap<>();
        changed.stream()
                .forEach(node -> node(node).taints().stream()
                        .filter(Taint::blocks)
                        .forEach(taint -> added.computeIfAbsent(taint, unused -> new BitSet())
                                .set(node)));
        base.taints.forEach((taint, members) -> taints.put(taint, members.minus(changed)));
        added.forEach((taint, members) -> taints.merge(taint, new NodeSet(members), NodeSet::plus));
        taints.values().removeIf(NodeSet::isEmpty);
    }

    private void indexSizes(NodeTable base, NodeSet changed) {
        Set<String> resources = new HashSet<>(base.resources());
        changed.stream()
                .forEach(node -> resources.addAll(node(node).allocatable().names()));
        for (String resource : resources) {
            allocatable.put(
                    resource,
                    base.allocatable(resource)
                            .with(
                                    size(),
                                    changed,
                                    node -> node(node).allocatable().count(resource)));
        }
    }

    static NodeSet range(int size) {
        BitSet bits = new BitSet(size);
        bits.set(0, size);
        return new NodeSet(bits);
    }

    public int size() {
        return nodes.length;
    }

    public Node node(int number) {
        return nodes[number];
    }

    public List<Node> list() {
        return Collections.unmodifiableList(Arrays.asList(nodes));
    }

    /** When the last node was created. */
    public Instant newest() {
        return newest.get();
    }

    private Instant findNewest() {
        return list().stream()
                .map(node -> Objects.requireNonNullElse(node.created(), Instant.EPOCH))
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    /** The nodes with these names. Unknown names are ignored. */
    NodeSet named(Collection<String> names) {
        BitSet named = new BitSet();
        names.stream().mapToInt(this::number).filter(node -> node >= 0).forEach(named::set);
        return new NodeSet(named);
    }

    /** -1 for a name that no node has. */
    public int number(String name) {
        return numbers.of(name);
    }

    public NodeSet all() {
        return all;
    }

    public NodeSet cordoned() {
        return cordoned;
    }

    /** Each taint that keeps pods away, with its nodes. */
    public Map<Taint, NodeSet> taints() {
        return Collections.unmodifiableMap(taints);
    }

    /** In alphabetical order. */
    public Set<String> labelKeys() {
        return labels.keySet();
    }

    /** Empty for a key that no node has. */
    public LabelIndex label(String key) {
        Supplier<LabelIndex> index = labels.get(key);
        return index == null ? unknownLabel : index.get();
    }

    public Set<String> resources() {
        return allocatable.keySet();
    }

    public ResourceColumn allocatable(String resource) {
        return allocatable.getOrDefault(resource, nothing);
    }

    public NodeSet matching(Requirement requirement) {
        return label(requirement.key()).matching(requirement);
    }

    public NodeSet matchingAll(List<Requirement> requirements) {
        NodeSet matched = all;
        for (Requirement requirement : requirements) {
            matched = matched.within(matching(requirement));
        }
        return matched;
    }

    /** An empty list of terms matches every node. */
    public NodeSet matchingAny(List<NodeSelectorTerm> terms) {
        NodeSet matched = terms.isEmpty() ? all : NodeSet.NONE;
        for (NodeSelectorTerm term : terms) {
            if (!term.isEmpty()) {
                NodeSet byTerm = matchingAll(term.expressions());
                for (Requirement field : term.fields()) {
                    byTerm = byTerm.within(matchingName(field));
                }
                matched = matched.plus(byTerm);
            }
        }
        return matched;
    }

    public NodeSet matchingName(Requirement field) {
        Effort.spend(2 + field.values().size());
        NodeSet named = named(field.values());
        return field.operator() == Requirement.Operator.NOT_IN ? all.minus(named) : named;
    }

    /** The nodes that match the node selector and the required node affinity. */
    public NodeSet selectedBy(NodeRules rules) {
        NodeSet matched = matchingAny(rules.affinity());
        for (Map.Entry<String, String> label : rules.nodeSelector().entrySet()) {
            matched = matched.within(matching(Requirement.equal(label.getKey(), label.getValue())));
        }
        return matched;
    }

    /** The nodes with a taint that the rules do not tolerate. */
    public NodeSet taintedFor(NodeRules rules) {
        List<NodeSet> tainted = new ArrayList<>();
        taints.forEach((taint, members) -> {
            if (!rules.tolerates(taint)) {
                tainted.add(members);
            }
        });
        return NodeSet.union(tainted);
    }

    /** The nodes on which a DaemonSet with these rules wants a pod. */
    public NodeSet targetedBy(NodeRules rules) {
        NodeSet targets = selectedBy(rules).minus(taintedFor(rules));
        return rules.nodeName().isEmpty()
                ? targets
                : targets.within(matchingName(Requirement.equal("", rules.nodeName())));
    }
}
