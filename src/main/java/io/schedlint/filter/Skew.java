package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.LabelIndex;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.Effort;
import io.schedlint.model.LabelSelector;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the pods that match one hard topology spread constraint, in each of its domains. */
public final class Skew {
    private final SpreadConstraint constraint;
    private final String namespace;
    private final @Nullable LabelSelector selector;
    private final LabelIndex index;
    private final NodeSet counted;
    private final BitSet domains;
    private final int domainCount;
    private final Counts counts;
    private final int self;
    private int lowest;
    private int domainsAtLowest;

    /** @param counted the nodes that form domains */
    Skew(ClusterView view, Pod pod, SpreadConstraint constraint, NodeSet counted) {
        this.constraint = constraint;
        this.counted = counted;
        namespace = pod.namespace();
        LabelSelector written = constraint.selector();
        LabelSelector merged = written == null
                ? null
                : written.and(constraint.matchLabelKeys(), Requirement.Operator.IN, pod.labels());
        // An empty selector counts no pod.
        selector = merged == null || merged.requirements().isEmpty() ? null : merged;
        self = selects(pod.labels()) ? 1 : 0;
        index = view.nodes().label(constraint.topologyKey());
        domains = index.domainsOf(counted);
        domainCount = domains.cardinality();
        counts = new Counts(index.domainCount());
        if (selector != null) {
            view.pods().forEachMatching(namespace, selector, pods -> {
                Effort.spend(pods.size());
                for (Pod other : pods) {
                    int node = view.nodes().number(other.heldNode());
                    if (node >= 0 && counted.contains(node) && !other.terminating()) {
                        counts.add(index.domainOf(node), 1);
                    }
                }
            });
        }
        findLowest();
    }

    public SpreadConstraint constraint() {
        return constraint;
    }

    public LabelIndex index() {
        return index;
    }

    BitSet domains() {
        return domains;
    }

    public int domainCount() {
        return domainCount;
    }

    /** The domain with the fewest pods. In a tie, prefers one that has none of the usable nodes. */
    public int lowestDomain(NodeSet usable) {
        BitSet open = index.domainsOf(usable);
        return domains.stream()
                .boxed()
                .min(Comparator.comparingInt(this::podsIn).thenComparing((Integer domain) -> open.get(domain)))
                .orElseThrow();
    }

    /** The nodes that form the domains. */
    public NodeSet countedNodes() {
        return counted;
    }

    public int podsIn(int domain) {
        return counts.get(domain);
    }

    /** Whether the constraint's selector matches the pod's own replicas. */
    public boolean countsItself() {
        return self == 1;
    }

    public boolean lacksDomains() {
        return domainCount < constraint.minDomains();
    }

    /** The global minimum, against which the skew is measured. */
    public int minimum() {
        return lacksDomains() ? 0 : lowest;
    }

    /** How many of the given pods the constraint counts in each domain. */
    Map<Integer, Long> byDomain(NodeTable nodes, List<Pod> pods) {
        return pods.stream()
                .filter(pod -> selects(pod.labels()))
                .map(pod -> nodes.number(pod.heldNode()))
                .filter(node -> node >= 0 && counted.contains(node))
                .collect(Collectors.groupingBy(index::domainOf, Collectors.counting()));
    }

    boolean admits(int node) {
        Effort.spend(1);
        int domain = index.domainOf(node);
        return domain >= 0 && !isFull(domain);
    }

    /** The nodes in domains where one more pod would exceed maxSkew. */
    public NodeSet skewed() {
        BitSet full = new BitSet();
        counts.occupied().stream().filter(this::isFull).forEach(full::set);
        return index.nodesIn(full);
    }

    void count(Pod pod, int node, int copies) {
        if (!counted.contains(node)
                || pod.terminating()
                || !pod.namespace().equals(namespace)
                || !selects(pod.labels())) {
            return;
        }
        int domain = index.domainOf(node);
        int before = counts.get(domain);
        counts.add(domain, copies);
        if (before + copies < lowest) {
            lowest = before + copies;
            domainsAtLowest = 1;
        } else if (before + copies == lowest) {
            domainsAtLowest++;
        } else if (before == lowest && --domainsAtLowest == 0) {
            findLowest();
        }
    }

    private boolean isFull(int domain) {
        return counts.get(domain) + self - minimum() > constraint.maxSkew();
    }

    private boolean selects(Map<String, String> labels) {
        return selector != null && selector.matches(labels);
    }

    private void findLowest() {
        Effort.spend(1 + domainCount / 8);
        domainsAtLowest = domainCount - counts.occupied().cardinality();
        lowest = domainsAtLowest > 0 || domainCount == 0 ? 0 : Integer.MAX_VALUE;
        if (lowest == 0) {
            return;
        }
        for (int domain = domains.nextSetBit(0); domain >= 0; domain = domains.nextSetBit(domain + 1)) {
            if (counts.get(domain) < lowest) {
                lowest = counts.get(domain);
                domainsAtLowest = 0;
            }
            if (counts.get(domain) == lowest) {
                domainsAtLowest++;
            }
        }
    }
}
