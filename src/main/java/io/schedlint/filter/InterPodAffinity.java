package io.schedlint.filter;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.filter.framework.Filter;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Effort;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks required pod affinity and anti-affinity, and the anti-affinity of placed pods. On the idle view a matching pod
 * may still appear anywhere, so affinity requires only its topology keys.
 */
final class InterPodAffinity implements Filter {
    private final ClusterView view;
    private final Pod pod;
    private final List<AffinityTerm> affinity;
    private final List<AffinityTerm> antiAffinity;
    // By topology key: terms that share one share their counts, however many they are.
    private final Map<String, DomainCounts> partners = new HashMap<>();
    private final Map<String, DomainCounts> avoided = new HashMap<>();
    private final Map<String, DomainCounts> repelling = new HashMap<>();
    private final boolean isItsOwnPartner;

    InterPodAffinity(ClusterView view, Pod pod) {
        this.view = view;
        this.pod = pod;
        affinity = pod.spec().podRules().affinity();
        antiAffinity = pod.spec().podRules().antiAffinity();
        isItsOwnPartner = isPartner(pod);
        affinity.forEach(term -> partners.computeIfAbsent(term.topologyKey(), this::countsBy));
        if (!affinity.isEmpty()) {
            TermScope.forEachSelected(view, pod, affinity.get(0), pods -> {
                if (isPartner(pods.get(0))) {
                    partners.values().forEach(counts -> addAll(counts, pods));
                }
            });
        }
        for (AffinityTerm term : antiAffinity) {
            DomainCounts counts = avoided.computeIfAbsent(term.topologyKey(), this::countsBy);
            TermScope.forEachSelected(view, pod, term, pods -> addAll(counts, pods));
        }
        view.pods().forEachAntiAffinityTerm(pod, (antiAffinityTerm, pods) -> {
            if (TermScope.repels(view, antiAffinityTerm.namespace(), antiAffinityTerm.term(), pod)) {
                addAll(repelling.computeIfAbsent(antiAffinityTerm.term().topologyKey(), this::countsBy), pods);
            }
        });
    }

    @Override
    public List<Rejection> reject(NodeSet among) {
        if (partners.isEmpty() && avoided.isEmpty() && repelling.isEmpty()) {
            return List.of();
        }

        NodeSet joined = among;
        for (DomainCounts counts : partners.values()) {
            joined = joined.within(needsOnlyKeys() ? counts.labelledNodes() : counts.occupiedNodes());
        }
        NodeSet avoiding = joined.within(occupiedNodes(avoided.values()));
        List<Rejection> rejections = new ArrayList<>(Rejection.of(Reason.NO_PARTNER, among.minus(joined)));
        rejections.addAll(Rejection.of(Reason.AVOIDED, avoiding));
        rejections.addAll(
                Rejection.of(Reason.REPELLED, joined.minus(avoiding).within(occupiedNodes(repelling.values()))));
        return rejections;
    }

    @Override
    public boolean admits(int node) {
        for (DomainCounts counts : partners.values()) {
            if (!counts.occupies(node)
                    && !(needsOnlyKeys() && counts.labelledNodes().contains(node))) {
                return false;
            }
        }
        return !anyOccupies(avoided.values(), node) && !anyOccupies(repelling.values(), node);
    }

    @Override
    public void count(Pod other, int node, int copies) {
        if (isPartner(other)) {
            partners.values().forEach(counts -> counts.add(node, copies));
        }
        for (AffinityTerm term : antiAffinity) {
            if (TermScope.selects(view, pod, term, other)) {
                avoided.computeIfAbsent(term.topologyKey(), this::countsBy).add(node, copies);
            }
        }
        for (AffinityTerm term : other.spec().podRules().antiAffinity()) {
            if (TermScope.repels(view, other.namespace(), term, pod)) {
                repelling.computeIfAbsent(term.topologyKey(), this::countsBy).add(node, copies);
            }
        }
    }

    /** Whether the first replica's node decides where the others may go. */
    boolean followsFirstReplica() {
        return !view.isIdle() && isItsOwnPartner && hasNoPartner();
    }

    Set<String> topologyKeys() {
        return Stream.of(partners, avoided, repelling)
                .flatMap(counts -> counts.keySet().stream())
                .collect(Collectors.toSet());
    }

    /** Why a node would be rejected for its value of one key; null if it would not. The value is null if it lacks the key. */
    @Nullable
    Reason rejectValue(String key, @Nullable String value) {
        DomainCounts required = partners.get(key);
        if (required != null && (value == null || !(needsOnlyKeys() || required.occupies(value)))) {
            return Reason.NO_PARTNER;
        }
        if (value != null && avoided.containsKey(key) && avoided.get(key).occupies(value)) {
            return Reason.AVOIDED;
        }
        return value != null && repelling.containsKey(key) && repelling.get(key).occupies(value)
                ? Reason.REPELLED
                : null;
    }

    boolean lacksAffinityTarget() {
        return !affinity.isEmpty() && !isItsOwnPartner && hasNoPartner();
    }

    private boolean needsOnlyKeys() {
        return view.isIdle() || followsFirstReplica();
    }

    private boolean hasNoPartner() {
        for (DomainCounts counts : partners.values()) {
            if (!counts.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Only a pod that every affinity term selects satisfies the affinity. */
    boolean isPartner(Pod other) {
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
        Effort.spend(pods.size());
        for (Pod other : pods) {
            int node = view.nodes().number(other.heldNode());
            if (node >= 0) {
                counts.add(node, 1);
            }
        }
    }

    private static boolean anyOccupies(Collection<DomainCounts> all, int node) {
        Effort.spend(all.size());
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
