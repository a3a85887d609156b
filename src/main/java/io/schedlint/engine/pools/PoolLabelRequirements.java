package io.schedlint.engine.pools;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.autoscaling.MachineSize;
import io.schedlint.cluster.autoscaling.NodeLabels;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.ValueSet;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares the node labels that a pod requires with the labels of the nodes that a pool may add. */
public final class PoolLabelRequirements {
    private final ClusterView view;
    private final List<Requirement> always;
    private final List<List<NodeSelectorTerm>> ofVolumes = new ArrayList<>();
    private final NodeRules rules;
    private final Map<Requirement, Boolean> unlikely = new HashMap<>();

    PoolLabelRequirements(ClusterView view, Pod pod, List<Mount> mounts) {
        this.view = view;
        rules = pod.spec().nodeRules();
        always = new ArrayList<>(Requirement.equal(rules.nodeSelector()));
        always.addAll(pod.spec().podRules().requiredKeys());
        for (Mount mount : mounts) {
            if (mount.volume() != null) {
                ofVolumes.add(mount.volume().nodeAffinity());
                always.addAll(mount.volume().zoneRequirements());
            }
        }
    }

    /** Whether one of a pool's nodes is likely to meet a requirement. */
    public static boolean allows(ClusterView view, Pool pool, Requirement requirement) {
        NodeLabels met = pool.shape().labels().meeting(List.of(requirement));
        return met != null
                && !(leavesOpen(pool, requirement) && view.knownLabels().isUnlikely(requirement))
                && pool.shape().machines().apply(met).stream().anyMatch(MachineSize::isLikely);
    }

    /**
     * The labels of the pool's nodes that suit the pod, for each node affinity term that some of them meet.
     *
     * @param onlyLikely whether to leave out the terms that seem to have a typo
     */
    List<NodeLabels> suited(Pool pool, boolean onlyLikely) {
        boolean isPossible = rules.nodeName().isEmpty()
                && (pool.kind() != Pool.Kind.UNSEEN_CLASS || names(Labels.COMPUTE_CLASS))
                && ofVolumes.stream()
                        .noneMatch(terms -> suited(pool, terms, false).isEmpty());
        return isPossible ? suited(pool, rules.affinity(), onlyLikely) : List.of();
    }

    /** Whether the pod tolerates a key by name, and not by tolerating everything. */
    boolean names(String key) {
        return rules.tolerations().stream()
                .anyMatch(toleration -> toleration.key().equals(key));
    }

    /** The values that the pool's nodes may have for a key and that the pod accepts. */
    ValueSet values(Pool pool, String key) {
        NodeLabels met = labels(pool).meeting(always);
        return met == null ? ValueSet.ANY : met.of(key);
    }

    private List<NodeLabels> suited(Pool pool, List<NodeSelectorTerm> terms, boolean onlyLikely) {
        Stream<List<Requirement>> choices = terms.isEmpty()
                ? Stream.of(List.of())
                : terms.stream().filter(NodeLabels::mayMatchNewNode).map(NodeSelectorTerm::expressions);
        return choices.map(further ->
                        Stream.concat(always.stream(), further.stream()).toList())
                .filter(all -> !onlyLikely
                        || all.stream()
                                .noneMatch(nodeRequirement -> leavesOpen(pool, nodeRequirement)
                                        && !names(nodeRequirement.key())
                                        && unlikely.computeIfAbsent(nodeRequirement, view.knownLabels()::isUnlikely)))
                .map(labels(pool)::meeting)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A compute class may put any label on its nodes. */
    private NodeLabels labels(Pool pool) {
        return pool.kind() == Pool.Kind.ON_DEMAND
                ? pool.shape().labels().opening(key -> names(Labels.COMPUTE_CLASS) || names(key))
                : pool.shape().labels();
    }

    /** Whether the pool lists no values for the key, so that the cloud's instance catalogue decides. */
    private static boolean leavesOpen(Pool pool, Requirement requirement) {
        NodeLabels labels = pool.shape().labels();
        return pool.isDescribed()
                && labels.open().test(Labels.stable(requirement.key()))
                && labels.of(requirement.key()).isAllBut();
    }
}
