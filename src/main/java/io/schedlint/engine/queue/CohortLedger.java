package io.schedlint.engine.queue;

import io.schedlint.cluster.Cohorts;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.Saturating;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.QuotaHolder;
import java.util.HashMap;
import java.util.Map;

/** The usage of a tree of cohorts while workloads are admitted and preempted. All amounts are in thousandths. */
public final class CohortLedger {
    private record Entry(ObjectKey holder, FlavorResource quota) {}

    private final Cohorts cohorts;
    private final boolean startsEmpty;
    private final Map<Entry, Long> changed = new HashMap<>();

    /** @param startsEmpty whether to disregard the quota that is in use */
    public CohortLedger(Cohorts cohorts, boolean startsEmpty) {
        this.cohorts = cohorts;
        this.startsEmpty = startsEmpty;
    }

    long used(QuotaHolder holder, FlavorResource quota) {
        Long known = changed.get(new Entry(holder.key(), quota));
        return known != null
                ? known
                : startsEmpty ? 0 : cohorts.subtree(holder, quota).used();
    }

    /** What more the queue or cohort could use, including what it may borrow. Negative if it uses too much. */
    public long available(QuotaHolder holder, FlavorResource quota) {
        Cohorts.Subtree subtree = cohorts.subtree(holder, quota);
        long used = used(holder, quota);
        QuotaHolder parent = cohorts.parent(holder);
        if (parent == null) {
            return subtree.total() - used;
        }
        long fromParent = available(parent, quota);
        Resources limits = holder.quotaOf(quota.flavor()).borrowingLimits();
        if (limits.has(quota.resource())) {
            long mayTake = Saturating.add(
                    subtree.total() - subtree.kept(),
                    limits.get(quota.resource()).millis());
            fromParent = Math.min(fromParent, mayTake - Math.max(0, used - subtree.kept()));
        }
        long ownPart = Math.max(0, subtree.kept() - used);
        return fromParent < 0 ? ownPart + fromParent : Saturating.add(ownPart, fromParent);
    }

    boolean fits(ClusterQueue queue, Map<FlavorResource, Long> usage) {
        return usage.entrySet().stream().allMatch(need -> need.getValue() <= available(queue, need.getKey()));
    }

    /** Whether the queue or cohort would use more than its own quota, if it took this much more. */
    boolean borrows(QuotaHolder holder, FlavorResource quota, long more) {
        return Saturating.add(used(holder, quota), more)
                > cohorts.subtree(holder, quota).total();
    }

    boolean borrows(ClusterQueue queue, Map<FlavorResource, Long> usage) {
        return usage.entrySet().stream().anyMatch(need -> borrows(queue, need.getKey(), need.getValue()));
    }

    /** @param sign 1 to reserve the usage, and -1 to release it */
    void change(ClusterQueue queue, Map<FlavorResource, Long> usage, int sign) {
        usage.forEach((quota, amount) -> {
            long difference = sign * amount;
            for (QuotaHolder holder = queue; holder != null; holder = cohorts.parent(holder)) {
                long kept = cohorts.subtree(holder, quota).kept();
                long before = used(holder, quota);
                changed.put(new Entry(holder.key(), quota), before + difference);
                // The parent sees only the usage beyond what the holder keeps for itself.
                difference = Math.max(0, before + difference - kept) - Math.max(0, before - kept);
            }
        });
    }
}
