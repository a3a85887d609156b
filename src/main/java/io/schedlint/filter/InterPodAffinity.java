package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the required pod affinity and anti-affinity, and the anti-affinity of placed pods. On the idle view a partner
 * may yet appear anywhere, so affinity asks only for its topology keys.
 */
final class InterPodAffinity implements Filter {
    private final ClusterView view;
    private final Pod pod;
    private final List<AffinityTerm> affinity;
    private final List<AffinityTerm> antiAffinity;
    private final List<DomainCounts> partners = new ArrayList<>();
    private final List<DomainCounts> avoided = new ArrayList<>();
    private final Map<String, DomainCounts> repelling = new HashMap<>();
    private final boolean isItsOwnPartner;

    InterPodAffinity(ClusterView view, Pod pod) {
        this.view = view;
        this.pod = pod;
        affinity = pod.spec().podRules().affinity();
        antiAffinity = pod.spec().podRules().antiAffinity();
        isItsOwnPartner = isPartner(pod);
        affinity.forEach(term -> partners.add(countsBy(term.topologyKey())));
        if (!affinity.isEmpty()) {
            TermScope.forEachSelected(view, pod, affinity.get(0), pods -> {
                if (isPartner(pods.get(0))) {
                    partners.forEach(counts -> addAll(counts, pods));
                }
            });
        }
        for (AffinityTerm term : antiAffinity) {
            DomainCounts counts = countsBy(term.topologyKey());
            avoided.add(counts);
            TermScope.forEachSelected(view, pod, term, pods -> addAll(counts, pods));
        }
        view.pods().forEachRepulsion(pod.namespace(), (repulsion, pods) -> {
            if (TermScope.repels(view, repulsion.namespace(), repulsion.term(), pod)) {
                addAll(repelling.computeIfAbsent(repulsion.term().topologyKey(), this::countsBy), pods);
            }
        });
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        if (partners.isEmpty() && avoided.isEmpty() && repelling.isEmpty()) {
            return List.of();
        }

        NodeSet joined = among;
        for (DomainCounts counts : partners) {
            joined = joined.within(needsOnlyKeys() ? counts.labelledNodes() : counts.occupiedNodes());
        }
        NodeSet avoiding = joined.within(occupiedNodes(avoided));
        List<Rejection> rejections = new ArrayList<>(Rejection.of(Reason.NO_PARTNER, among.minus(joined)));
        rejections.addAll(Rejection.of(Reason.AVOIDED, avoiding));
        rejections.addAll(
                Rejection.of(Reason.REPELLED, joined.minus(avoiding).within(occupiedNodes(repelling.values()))));
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        for (DomainCounts counts : partners) {
            if (!counts.occupies(node)
                    && !(needsOnlyKeys() && counts.labelledNodes().contains(node))) {
                return false;
            }
        }
        return !anyOccupies(avoided, node) && !anyOccupies(repelling.values(), node);
    }

    @Override
    public void count(Pod other, int node, int copies) {
        if (isPartner(other)) {
            partners.forEach(counts -> counts.add(node, copies));
        }
        for (int index = 0; index < antiAffinity.size(); index++) {
            if (TermScope.selects(view, pod, antiAffinity.get(index), other)) {
                avoided.get(index).add(node, copies);
            }
        }
        for (AffinityTerm term : other.spec().podRules().antiAffinity()) {
            if (TermScope.repels(view, other.namespace(), term, pod)) {
                repelling.computeIfAbsent(term.topologyKey(), this::countsBy).add(node, copies);
            }
        }
    }

    /** Whether the first replica's place decides where the others may go. */
    boolean followsFirstReplica() {
        return !view.isIdle() && isItsOwnPartner && hasNoPartner();
    }

    boolean awaitsPartner() {
        return !affinity.isEmpty() && !isItsOwnPartner && hasNoPartner();
    }

    private boolean needsOnlyKeys() {
        return view.isIdle() || followsFirstReplica();
    }

    private boolean hasNoPartner() {
        for (DomainCounts counts : partners) {
            if (!counts.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Only a pod that every term selects counts. */
    private boolean isPartner(Pod other) {
        for (AffinityTerm term : affinity) {
            if (!TermScope.selects(view, pod, term, other)) {
                return false;
            }
        }
        return !affinity.isEmpty();
    }

    private DomainCounts countsBy(String topologyKey) {
        return new DomainCounts(view.nodes().label(topologyKey));
    }

    private void addAll(DomainCounts counts, List<Pod> pods) {
        for (Pod other : pods) {
            int node = view.nodes().number(other.heldNode());
            if (node >= 0) {
                counts.add(node, 1);
            }
        }
    }

    private static boolean anyOccupies(Collection<DomainCounts> all, int node) {
        for (DomainCounts counts : all) {
            if (counts.occupies(node)) {
                return true;
            }
        }
        return false;
    }

    private static NodeSet occupiedNodes(Collection<DomainCounts> all) {
        return NodeSet.union(all.stream().map(DomainCounts::occupiedNodes).toList());
    }
}
