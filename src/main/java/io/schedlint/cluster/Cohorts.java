package io.schedlint.cluster;

import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Cohort;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.QuotaHolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The trees of ClusterQueues and cohorts, with the quota and the usage of each subtree. */
public final class Cohorts {
    static final Set<Kind> SOURCES = Set.of(Kueue.CLUSTER_QUEUE, Kueue.COHORT);

    /**
     * One resource of one flavor in a subtree, in thousandths.
     *
     * @param total its own nominal quota, and what its children lend
     * @param kept the part of that which its lending limit keeps from the rest of the tree
     */
    public record Subtree(long total, long kept, long used) {}

    private record Question(ObjectKey holder, FlavorResource quota) {}

    private final Map<String, Cohort> cohorts = new HashMap<>();
    private final Map<String, List<QuotaHolder>> children = new HashMap<>();

    private final Map<Question, Subtree> answers = new ConcurrentHashMap<>();

    Cohorts(ObjectStore store) {
        store.list(Kueue.COHORT, Cohort.class).forEach(cohort -> cohorts.put(cohort.name(), cohort));
        Stream.concat(cohorts.values().stream(), store.list(Kueue.CLUSTER_QUEUE, ClusterQueue.class).stream())
                .forEach(holder -> children.computeIfAbsent(holder.cohort(), unused -> new ArrayList<>())
                        .add(holder));
    }

    /** Null for the root of a tree. A cohort that is only named exists, and has no quota. */
    public @Nullable Cohort parent(QuotaHolder holder) {
        String name = holder.cohort();
        return name.isEmpty()
                ? null
                : Objects.requireNonNullElseGet(
                        cohorts.get(name), () -> new Cohort(ObjectKey.of(Kueue.COHORT, name), "", List.of()));
    }

    /** Null if the cohorts above the queue form a cycle. The other methods expect that they do not. */
    public @Nullable QuotaHolder root(ClusterQueue queue) {
        QuotaHolder holder = queue;
        for (int steps = 0; steps <= cohorts.size() + 1; steps++) {
            QuotaHolder parent = parent(holder);
            if (parent == null) {
                return holder;
            }
            holder = parent;
        }
        return null;
    }

    public List<ClusterQueue> queuesUnder(QuotaHolder holder) {
        return holder instanceof ClusterQueue queue
                ? List.of(queue)
                : childrenOf(holder).stream()
                        .flatMap(child -> queuesUnder(child).stream())
                        .toList();
    }

    public Subtree subtree(QuotaHolder holder, FlavorResource quota) {
        if (holder instanceof ClusterQueue queue) {
            return withOwnQuota(queue, quota, 0, queue.reserved(quota));
        }
        Question question = new Question(holder.key(), quota);
        Subtree answer = answers.get(question);
        if (answer == null) {
            long lent = 0;
            long used = 0;
            for (QuotaHolder child : childrenOf(holder)) {
                Subtree below = subtree(child, quota);
                lent = Saturating.add(lent, below.total() - below.kept());
                used = Saturating.add(used, Math.max(0, below.used() - below.kept()));
            }
            answer = withOwnQuota(holder, quota, lent, used);
            answers.put(question, answer);
        }
        return answer;
    }

    private static Subtree withOwnQuota(QuotaHolder holder, FlavorResource quota, long lent, long used) {
        long total = Saturating.add(holder.nominal(quota).millis(), lent);
        Resources limits = holder.quotaOf(quota.flavor()).lendingLimits();
        long kept = limits.has(quota.resource())
                ? Math.max(0, total - limits.get(quota.resource()).millis())
                : 0;
        return new Subtree(total, kept, used);
    }

    private List<QuotaHolder> childrenOf(QuotaHolder cohort) {
        return children.getOrDefault(cohort.name(), List.of());
    }
}
