package io.schedlint.engine.simulation;

import io.schedlint.cluster.PodIndex;
import io.schedlint.engine.simulation.PodAssignments.Assignment;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.AffinityTerm;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The filters for a pod that replaces an evicted one. A whole cluster's pods may have moved by then, so the filters are told
 * only of those that can matter to this pod.
 */
final class ReplacementFilters {
    private final FilterChain chain;
    private final PodAssignments assignments;
    private final IntFunction<Node> currentNode;
    private final Pod pod;
    private final Set<Pod> followed = Collections.newSetFromMap(new IdentityHashMap<>(4));

    /** @param currentNode the node that has each number now */
    ReplacementFilters(FilterChain chain, PodAssignments assignments, IntFunction<Node> currentNode) {
        this.chain = chain;
        this.assignments = assignments;
        this.currentNode = currentNode;
        pod = chain.pod();
        followRelatedPods();
    }

    FilterChain chain() {
        return chain;
    }

    boolean admits(int node) {
        if (chain.refusal() != null
                || !chain.eligible().contains(node)
                || !chain.fit().admits(node)) {
            return false;
        }
        // Host ports and attached volumes are about all pods of the node.
        if (!pod.spec().volumes().isEmpty() || !pod.spec().sizing().hostPorts().isEmpty()) {
            follow(chain.view().occupancy().load(node).pods());
            follow(assignments.on(node).stream().map(Assignment::original).toList());
        }
        return chain.admits(node) && suitsReplacement(node);
    }

    /** The claims that it binds there, with their volumes; null if one would get a volume that goes with the old node. */
    @Nullable
    List<ClusterObject> bindVolumes(int node) {
        chain.volumes().bind(node);
        chain.prepareVolumes(pod);
        return suitsReplacement(node) ? chain.volumes().binder().bindings() : null;
    }

    /** The pods that count wherever they are. Too many do no harm, since each filter picks its own. */
    private void followRelatedPods() {
        PodIndex index = chain.view().pods();
        PodRules rules = pod.spec().podRules();
        for (List<AffinityTerm> terms : List.of(rules.affinity(), rules.antiAffinity())) {
            for (AffinityTerm term : terms) {
                if (term.selector() != null && term.crossesNamespaces()) {
                    index.forEachMatching(namespace -> true, term.selector(), this::follow);
                } else if (term.selector() != null) {
                    index.forEachMatching(pod.namespace(), term.selector(), this::follow);
                }
            }
        }
        for (SpreadConstraint spread : rules.spread()) {
            if (spread.selector() != null) {
                index.forEachMatching(pod.namespace(), spread.selector(), this::follow);
            }
        }
        index.forEachAntiAffinityTerm(pod, (antiAffinityTerm, repelling) -> follow(repelling));
        pod.claimNames().forEach(claim -> follow(index.usingClaim(pod.namespace(), claim)));
    }

    private void follow(List<Pod> originals) {
        for (Pod original : originals) {
            Assignment now = assignments.of(original);
            if (now != null && followed.add(original)) {
                chain.follow(original, chain.view().nodes().number(original.heldNode()), -1);
                if (now.node() != PodAssignments.NOWHERE) {
                    chain.follow(now.pod(), now.node(), 1);
                }
            }
        }
    }

    /** A rule or a volume that names the old node does not mean the one that has replaced it. */
    private boolean suitsReplacement(int number) {
        NodeRules rules = pod.spec().nodeRules();
        if (rules.nodeSelector().isEmpty()
                && rules.affinity().isEmpty()
                && pod.spec().volumes().isEmpty()) {
            return true;
        }
        Node node = currentNode.apply(number);
        Predicate<List<NodeSelectorTerm>> admits =
                terms -> terms.isEmpty() || terms.stream().anyMatch(term -> term.matches(node.name(), node.labels()));
        return node.name().equals(chain.view().nodes().node(number).name())
                || (node.labels().entrySet().containsAll(rules.nodeSelector().entrySet())
                        && admits.test(rules.affinity())
                        && chain.volumes().mounts().stream()
                                .map(Mount::volume)
                                .allMatch(volume -> volume == null || admits.test(volume.nodeAffinity())));
    }
}
