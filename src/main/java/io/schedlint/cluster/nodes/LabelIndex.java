package io.schedlint.cluster.nodes;

import io.schedlint.model.Effort;
import io.schedlint.model.Requirement;
import io.schedlint.model.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nodes that have one label key, by value. Each value is a topology domain, numbered consecutively. */
public final class LabelIndex {
    /** A bit set for each of thousands of host names would grow with the square of the cluster. */
    private static final int FEWEST_FOR_A_BIT_SET = 32;

    static final LabelIndex NONE = new LabelIndex();

    private final int nodeCount;
    private final String[] values;
    private final Numbering numbers;
    private final int[][] members;
    private final @Nullable BitSet[] denseMembers;
    private final NodeSet labelled;
    private volatile int @Nullable [] domainOfNode;
    private volatile @Nullable List<Spelling> spellings;

    private LabelIndex() {
        nodeCount = 0;
        values = new String[0];
        numbers = Numbering.EMPTY;
        members = new int[0][];
        denseMembers = new BitSet[0];
        labelled = NodeSet.NONE;
    }

    private LabelIndex(LabelIndex base, int nodeCount, Map<String, List<Integer>> added) {
        this.nodeCount = nodeCount;
        numbers = base.numbers.plus(added.keySet());
        values = Arrays.copyOf(base.values, numbers.size());
        members = Arrays.copyOf(base.members, numbers.size());
        denseMembers = Arrays.copyOf(base.denseMembers, numbers.size());
        BitSet withKey = new BitSet();
        added.forEach((value, nodes) -> {
            int domain = numbers.of(value);
            if (domain >= base.values.length) {
                values[domain] = value;
                members[domain] = new int[0];
            }
            int held = members[domain].length;
            members[domain] = Arrays.copyOf(members[domain], held + nodes.size());
            for (int index = 0; index < nodes.size(); index++) {
                members[domain][held + index] = nodes.get(index);
                withKey.set(nodes.get(index));
            }
            if (members[domain].length >= FEWEST_FOR_A_BIT_SET) {
                BitSet dense = new BitSet(nodeCount);
                addNodes(domain, dense);
                nodes.forEach(dense::set);
                denseMembers[domain] = dense;
            }
        });

        labelled = base.labelled.plus(new NodeSet(withKey));
    }

    /** A copy with nodes added that lacked the key. Unchanged domains are shared. */
    LabelIndex plus(int newCount, Map<String, List<Integer>> added) {
        Effort.spend(members.length / 16);
        return new LabelIndex(this, newCount, added);
    }

    /** The index of a table in which some nodes are new or have changed, and have these values now. */
    LabelIndex with(int newCount, NodeSet changed, Map<String, List<Integer>> changedByValue) {
        if (!changed.intersects(labelled)) {
            return plus(newCount, changedByValue);
        }
        Effort.spend(4L * nodeCount);
        Map<String, List<Integer>> all = new LinkedHashMap<>();
        for (int domain = 0; domain < members.length; domain++) {
            for (int node : members[domain]) {
                if (!changed.contains(node)) {
                    all.computeIfAbsent(values[domain], unused -> new ArrayList<>(1))
                            .add(node);
                }
            }
        }
        changedByValue.forEach((value, nodes) ->
                all.computeIfAbsent(value, unused -> new ArrayList<>(1)).addAll(nodes));
        return NONE.plus(newCount, all);
    }

    /** In the order of the domains' numbers. */
    public List<String> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    /** The spellings of the values, for finding a typo among thousands of them. */
    public List<Spelling> spellings() {
        List<Spelling> known = spellings;
        if (known == null) {
            known = Spelling.of(values());
            spellings = known;
        }
        return known;
    }

    public int domainCount() {
        return members.length;
    }

    public int nodesWith(String value) {
        int domain = numbers.of(value);
        return domain < 0 ? 0 : members[domain].length;
    }

    public NodeSet labelled() {
        return labelled;
    }

    /** Whether no two nodes share a value, as with host names. */
    public boolean isPerNode() {
        return members.length == labelled.size();
    }

    /** -1 for a value that no node has. */
    public int domainWith(String value) {
        return numbers.of(value);
    }

    /** -1 for a node that lacks the key. */
    public int domainOf(int node) {
        return domainOfNode()[node];
    }

    private int[] domainOfNode() {
        int[] domains = domainOfNode;
        if (domains == null) {
            domains = new int[nodeCount];
            Arrays.fill(domains, -1);
            for (int domain = 0; domain < members.length; domain++) {
                for (int node : members[domain]) {
                    domains[node] = domain;
                }
            }
            domainOfNode = domains;
        }
        return domains;
    }

    public NodeSet nodesIn(int domain) {
        BitSet nodes = new BitSet();
        addNodes(domain, nodes);
        return new NodeSet(nodes);
    }

    public NodeSet nodesIn(BitSet domains) {
        Effort.spend(2 + domains.cardinality() / 4);
        BitSet nodes = new BitSet();
        domains.stream().forEach(domain -> addNodes(domain, nodes));
        return new NodeSet(nodes);
    }

    /** The nodes that share a domain with any of the given nodes. */
    public NodeSet around(NodeSet nodes) {
        return nodesIn(domainsOf(nodes));
    }

    public List<String> valuesOn(NodeSet nodes) {
        return domainsOf(nodes).stream().mapToObj(domain -> values[domain]).toList();
    }

    private void addNodes(int domain, BitSet into) {
        BitSet dense = denseMembers[domain];
        if (dense != null) {
            into.or(dense);
            return;
        }
        for (int node : members[domain]) {
            into.set(node);
        }
    }

    /** The domains that hold any of the nodes. */
    public BitSet domainsOf(NodeSet nodes) {
        Effort.spend(members.length / 4);
        BitSet domains = new BitSet(members.length);
        for (int domain = 0; domain < members.length; domain++) {
            if (holdsAny(domain, nodes)) {
                domains.set(domain);
            }
        }
        return domains;
    }

    private boolean holdsAny(int domain, NodeSet nodes) {
        BitSet dense = denseMembers[domain];
        if (dense != null) {
            return new NodeSet(dense).intersects(nodes);
        }
        for (int node : members[domain]) {
            if (nodes.contains(node)) {
                return true;
            }
        }
        return false;
    }

    NodeSet matching(Requirement requirement) {
        Effort.spend(4 + requirement.values().size());
        BitSet nodes = new BitSet(nodeCount);
        switch (requirement.operator()) {
            case IN, NOT_IN -> {
                for (String value : requirement.values()) {
                    int domain = numbers.of(value);
                    if (domain >= 0) {
                        addNodes(domain, nodes);
                    }
                }
            }
            case EXISTS, DOES_NOT_EXIST -> {
                return requirement.accepts(null) ? NodeTable.range(nodeCount).minus(labelled) : labelled;
            }
            case GREATER, LESS, AT_LEAST, AT_MOST -> {
                for (int domain = 0; domain < members.length; domain++) {
                    if (requirement.accepts(values[domain])) {
                        addNodes(domain, nodes);
                    }
                }
            }
        }
        if (requirement.accepts(null)) {
            nodes.flip(0, nodeCount);
        }
        return new NodeSet(nodes);
    }
}
