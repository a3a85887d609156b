package io.schedlint.engine.pools;

import io.schedlint.cluster.growth.Pool;
import io.schedlint.filter.volume.Mount;
import io.schedlint.model.Labels;
import io.schedlint.model.NodeSelectorTerm;
import io.schedlint.model.Requirement;
import io.schedlint.model.pod.NodeRules;
import io.schedlint.model.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pod asks of a node's labels, held against the nodes that a pool may make. The question is only whether some
 * such node could satisfy it.
 */
public final class NodeWish {
    private static final String NEW_NAME = "schedlint-new-node";
    /** How far past a numeric bound to look for a value that no NotIn excludes. */
    private static final int NEARBY = 8;

    private final List<Requirement> always = new ArrayList<>();
    private final List<List<NodeSelectorTerm>> choices = new ArrayList<>();
    private final NodeRules rules;

    NodeWish(Pod pod, List<Mount> mounts) {
        rules = pod.spec().nodeRules();
        rules.nodeSelector().forEach((key, value) -> always.add(Requirement.equal(key, value)));
        always.addAll(pod.spec().podRules().requiredKeys());
        choices.add(rules.affinity());
        for (Mount mount : mounts) {
            if (mount.volume() != null) {
                choices.add(mount.volume().nodeAffinity());
                always.addAll(mount.volume().zoneRequirements());
            }
        }
    }

    /** Whether one of a pool's nodes could meet a requirement. */
    public static boolean allows(Pool pool, Requirement requirement) {
        return isSatisfiable(pool.shape(), List.of(requirement), false);
    }

    boolean isMetBy(Pool pool) {
        if (!rules.nodeName().isEmpty()) {
            return false;
        }
        for (List<NodeSelectorTerm> terms : choices) {
            if (terms.isEmpty() ? !isMetBy(pool, List.of()) : terms.stream().noneMatch(term -> isMetBy(pool, term))) {
                return false;
            }
        }
        return true;
    }

    /** The values that the pool's nodes may have for a key and that the pod accepts; null if they cannot be listed. */
    @Nullable
    Set<String> values(Pool pool, String key) {
        List<Requirement> conditions = about(key, pool.shape().labels());
        return conditions.stream()
                .filter(condition -> condition.operator() == Requirement.Operator.IN)
                .findFirst()
                .map(listed -> {
                    conditions.addAll(about(key, always));
                    return listed.values().stream()
                            .filter(value -> conditions.stream().allMatch(condition -> condition.accepts(value)))
                            .collect(Collectors.toSet());
                })
                .orElse(null);
    }

    private boolean isMetBy(Pool pool, NodeSelectorTerm term) {
        return !term.isEmpty()
                && term.fields().stream().allMatch(field -> field.accepts(NEW_NAME))
                && isMetBy(pool, term.expressions());
    }

    private boolean isMetBy(Pool pool, List<Requirement> further) {
        Map<String, List<Requirement>> byKey = Stream.concat(always.stream(), further.stream())
                .collect(Collectors.groupingBy(requirement -> stable(requirement.key())));
        // A compute class may put any label on its nodes.
        boolean hasClass = byKey.containsKey("cloud.google.com/compute-class");
        for (List<Requirement> requirements : byKey.values()) {
            String key = requirements.get(0).key();
            boolean isInvented = pool.kind() == Pool.Kind.ON_DEMAND
                    && (hasClass
                            || rules.tolerations().stream()
                                    .anyMatch(toleration -> toleration.key().equals(key)));
            if (!isSatisfiable(pool.shape(), requirements, isInvented)) {
                return false;
            }
        }
        return true;
    }

    /** @param wanted all about one key */
    private static boolean isSatisfiable(Pool.Shape shape, List<Requirement> wanted, boolean isInvented) {
        String key = stable(wanted.get(0).key());
        List<Requirement> all = about(key, shape.labels());
        boolean mayExist =
                isInvented || !all.isEmpty() || shape.openKeys().stream().anyMatch(key::startsWith);
        all.addAll(wanted);
        List<@Nullable String> candidates = new ArrayList<>();
        if (key.equals(Labels.HOSTNAME)) {
            candidates.add(NEW_NAME);
        } else {
            candidates.add(null);
            if (mayExist) {
                candidates.add(NEW_NAME);
                all.forEach(requirement -> addValues(requirement, candidates));
            }
        }
        for (String value : candidates) {
            if (all.stream().allMatch(requirement -> requirement.accepts(value))) {
                return true;
            }
        }
        return false;
    }

    private static void addValues(Requirement requirement, List<@Nullable String> candidates) {
        candidates.addAll(requirement.values());
        for (int step = -NEARBY; requirement.hasBound() && step <= NEARBY; step++) {
            candidates.add(Long.toString(requirement.bound() + step));
        }
    }

    private static List<Requirement> about(String key, List<Requirement> requirements) {
        List<Requirement> found = new ArrayList<>(requirements);
        found.removeIf(requirement -> !stable(requirement.key()).equals(stable(key)));
        return found;
    }

    /** A deprecated key, or a disk driver's own name for the zone, stands for the stable key. */
    private static String stable(String key) {
        return key.equals("topology.ebs.csi.aws.com/zone") || key.equals("topology.gke.io/zone")
                ? Labels.ZONE
                : Labels.REPLACEMENTS.getOrDefault(key, key);
    }
}
