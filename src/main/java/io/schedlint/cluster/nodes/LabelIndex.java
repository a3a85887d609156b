package io.schedlint.cluster.nodes;

import io.schedlint.model.Requirement;
import io.schedlint.model.Spelling;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nodes that have one label key, by value. As a topology key, each value is a domain with a dense number. */
public final class LabelIndex {
    /** A bit set for each of thousands of host names would grow with the square of the cluster. */
    private static final int FEWEST_FOR_A_BIT_SET = 32;

    private final int nodeCount;
    private final List<String> values;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final int[][] members;
    private final @Nullable BitSet[] denseMembers;
    private final BitSet labelled = new BitSet();
    private volatile int @Nullable [] domainOfNode;
    private volatile @Nullable List<Spelling> spellings;

    LabelIndex(int nodeCount, Map<String, List<Integer>> nodesByValue) {
        this.nodeCount = nodeCount;
        values = List.copyOf(nodesByValue.keySet());
        members = new int[values.size()][];
        denseMembers = new BitSet[values.size()];
        for (Map.Entry<String, List<Integer>> entry : nodesByValue.entrySet()) {
            int domain = numbers.size();
            numbers.put(entry.getKey(), domain);
            members[domain] = new int[entry.getValue().size()];
            Arrays.setAll(members[domain], entry.getValue()::get);
            addNodes(domain, labelled);
            if (members[domain].length >= FEWEST_FOR_A_BIT_SET) {
                BitSet dense = new BitSet(nodeCount);
                addNodes(domain, dense);
                denseMembers[domain] = dense;
            }
        }
    }

    /** In the order of the domains' numbers. */
    public List<String> values() {
        return values;
    }

    /** Of the values, for finding a near miss among thousands. */
    public List<Spelling> spellings() {
        List<Spelling> known = spellings;
        if (known == null) {
            known = Spelling.of(values);
            spellings = known;
        }
        return known;
    }

    public int domainCount() {
        return members.length;
    }

    public int nodesWith(String value) {
        Integer domain = numbers.get(value);
        return domain == null ? 0 : members[domain].length;
    }

    /** The nodes that have the key. Not to be changed. */
    public BitSet labelled() {
        return labelled;
    }

    /** Whether no two nodes share a value, as with host names. */
    public boolean isPerNode() {
        return members.length == labelled.cardinality();
    }

    /** Each node's domain, or -1 where it lacks the key. Not to be changed. */
    public int[] domainOfNode() {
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

    public void addNodes(int domain, BitSet into) {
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
    public BitSet domainsOf(BitSet nodes) {
        BitSet domains = new BitSet(members.length);
        for (int domain = 0; domain < members.length; domain++) {
            if (holdsAny(domain, nodes)) {
                domains.set(domain);
            }
        }
        return domains;
    }

    private boolean holdsAny(int domain, BitSet nodes) {
        BitSet dense = denseMembers[domain];
        if (dense != null) {
            return dense.intersects(nodes);
        }
        for (int node : members[domain]) {
            if (nodes.get(node)) {
                return true;
            }
        }
        return false;
    }

    BitSet matching(Requirement requirement) {
        BitSet nodes = new BitSet(nodeCount);
        switch (requirement.operator()) {
            case IN, NOT_IN -> {
                for (String value : requirement.values()) {
                    Integer domain = numbers.get(value);
                    if (domain != null) {
                        addNodes(domain, nodes);
                    }
                }
            }
            case EXISTS, DOES_NOT_EXIST -> nodes.or(labelled);
            case GREATER, LESS, AT_LEAST, AT_MOST -> {
                for (int domain = 0; domain < members.length; domain++) {
                    if (requirement.accepts(values.get(domain))) {
                        addNodes(domain, nodes);
                    }
                }
            }
        }
        if (requirement.accepts(null)) {
            nodes.flip(0, nodeCount);
        }
        return nodes;
    }
}
