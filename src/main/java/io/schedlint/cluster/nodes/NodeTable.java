package io.schedlint.cluster.nodes;

import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.NodeRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The nodes, numbered in the order of their names, with an index of their labels, taints and sizes. */
public final class NodeTable {
    private final List<Node> nodes;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, LabelIndex> labels = new LinkedHashMap<>();
    private final Map<Taint, BitSet> taints = new LinkedHashMap<>();
    private final SortedMap<String, Column> allocatable = new TreeMap<>();
    private final BitSet cordoned = new BitSet();
    private final LabelIndex unknownLabel;
    private final Column nothing;

    public NodeTable(Collection<Node> unordered) {
        nodes = unordered.stream().sorted(Comparator.comparing(Node::name)).toList();
        int size = nodes.size();
        Map<String, Map<String, List<Integer>>> members = new HashMap<>();
        Map<String, long[]> columns = new HashMap<>();
        for (int position = 0; position < size; position++) {
            Node node = nodes.get(position);
            Integer number = position;
            numbers.put(node.name(), number);
            cordoned.set(position, node.cordoned());
            node.labels()
                    .forEach((key, value) -> members.computeIfAbsent(key, unused -> new LinkedHashMap<>())
                            .computeIfAbsent(value, unused -> new ArrayList<>(1))
                            .add(number));
            for (Taint taint : node.taints()) {
                if (taint.blocks()) {
                    taints.computeIfAbsent(taint, unused -> new BitSet()).set(position);
                }
            }
            for (String resource : node.allocatable().names()) {
                columns.computeIfAbsent(resource, unused -> new long[size])[position] =
                        node.allocatable().count(resource);
            }
        }
        new TreeMap<>(members).forEach((key, byValue) -> labels.put(key, new LabelIndex(size, byValue)));
        columns.forEach((resource, amounts) -> allocatable.put(resource, new Column(amounts)));
        unknownLabel = new LabelIndex(size, Map.of());
        nothing = new Column(new long[size]);
    }

    public int size() {
        return nodes.size();
    }

    public Node node(int number) {
        return nodes.get(number);
    }

    public List<Node> list() {
        return nodes;
    }

    /** -1 for a name that no node has. */
    public int number(String name) {
        return numbers.getOrDefault(name, -1);
    }

    /** A new set of every node. */
    public BitSet all() {
        BitSet all = new BitSet(size());
        all.set(0, size());
        return all;
    }

    /** Not to be changed. */
    public BitSet cordoned() {
        return cordoned;
    }

    /** Each taint that keeps pods away, with its nodes. Not to be changed. */
    public Map<Taint, BitSet> taints() {
        return taints;
    }

    /** In alphabetical order. */
    public Set<String> labelKeys() {
        return labels.keySet();
    }

    /** Empty for a key that no node has. */
    public LabelIndex label(String key) {
        return labels.getOrDefault(key, unknownLabel);
    }

    public Set<String> resources() {
        return allocatable.keySet();
    }

    public Column allocatable(String resource) {
        return allocatable.getOrDefault(resource, nothing);
    }

    /** A new set, like the results of the other {@code matching} methods. */
    public BitSet matching(Requirement requirement) {
        return label(requirement.key()).matching(requirement);
    }

    public BitSet matchingAll(List<Requirement> requirements) {
        BitSet matched = all();
        for (Requirement requirement : requirements) {
            matched.and(matching(requirement));
        }
        return matched;
    }

    /** No terms at all is no condition. */
    public BitSet matchingAny(List<NodeSelectorTerm> terms) {
        if (terms.isEmpty()) {
            return all();
        }
        BitSet matched = new BitSet(size());
        for (NodeSelectorTerm term : terms) {
            if (!term.isEmpty()) {
                BitSet byTerm = matchingAll(term.expressions());
                for (Requirement field : term.fields()) {
                    byTerm.and(matchingName(field));
                }
                matched.or(byTerm);
            }
        }
        return matched;
    }

    public BitSet matchingName(Requirement field) {
        BitSet matched = new BitSet(size());
        for (String name : field.values()) {
            if (number(name) >= 0) {
                matched.set(number(name));
            }
        }
        if (field.operator() == Requirement.Operator.NOT_IN) {
            matched.flip(0, size());
        }
        return matched;
    }

    /** By the node selector and the required node affinity. */
    public BitSet selectedBy(NodeRules rules) {
        BitSet matched = matchingAny(rules.affinity());
        rules.nodeSelector().forEach((key, value) -> matched.and(matching(Requirement.equal(key, value))));
        return matched;
    }

    /** The nodes with a taint that the rules do not tolerate. */
    public BitSet taintedFor(NodeRules rules) {
        BitSet tainted = new BitSet(size());
        taints.forEach((taint, members) -> {
            if (!rules.tolerates(taint)) {
                tainted.or(members);
            }
        });
        return tainted;
    }
}
