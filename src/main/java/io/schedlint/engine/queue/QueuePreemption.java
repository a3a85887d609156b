package io.schedlint.engine.queue;

import io.schedlint.cluster.Cohorts;
import io.schedlint.model.Effort;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.FlavorResource;
import io.schedlint.model.queue.QueuePolicies;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.queue.QuotaHolder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the Workloads that Kueue would preempt to admit another, by its classic algorithm. */
final class QueuePreemption {
    private record Candidate(QueuedWorkload workload, ClusterQueue queue) {}

    private final QueueState state;
    private final QueuePolicies policies;
    private final int priority;

    QueuePreemption(QueueState state, int priority) {
        this.state = state;
        this.priority = priority;
        policies = state.queue.policies();
    }

    /** The victims; null if no preemption helps. The state is left as it was. */
    @Nullable
    List<QueuedWorkload> victims(Map<FlavorResource, Long> usage, BooleanSupplier hasRoom) {
        List<FlavorResource> lacking = usage.keySet().stream()
                .filter(quota -> usage.getOrDefault(quota, 0L) > state.ledger.available(state.queue, quota))
                .toList();
        Collection<FlavorResource> contested = lacking.isEmpty() ? usage.keySet() : lacking;
        boolean exceedsNominal = lacking.stream()
                .anyMatch(quota -> usage.getOrDefault(quota, 0L)
                        > state.queue.nominal(quota).millis());
        if (exceedsNominal && policies.borrowWithinCohort() == null) {
            return null;
        }
        List<Candidate> candidates = candidates(contested);
        BooleanSupplier fits = () -> state.ledger.fits(state.queue, usage) && hasRoom.getAsBoolean();
        List<QueuedWorkload> whileBorrowing =
                fewest(candidates.stream().filter(this::mayGoWhileBorrowing).toList(), contested, fits);
        List<QueuedWorkload> withinNominal = candidates.stream().allMatch(this::mayGoWhileBorrowing)
                ? null
                : fewest(
                        candidates,
                        contested,
                        () -> contested.stream()
                                        .noneMatch(quota ->
                                                state.ledger.borrows(state.queue, quota, usage.getOrDefault(quota, 0L)))
                                && fits.getAsBoolean());
        boolean borrowsFirst = policies.borrowWithinCohort() != null;
        return withinNominal == null || (borrowsFirst && whileBorrowing != null) ? whileBorrowing : withinNominal;
    }

    /** Those of other queues come first, then the lowest priorities, then the newest. */
    private List<Candidate> candidates(Collection<FlavorResource> contested) {
        Cohorts cohorts = state.view.queues().cohorts();
        List<ClusterQueue> queues = policies.reclaimWithinCohort() == QueuePolicies.Victims.NONE
                ? List.of(state.queue)
                : cohorts.queuesUnder(Objects.requireNonNull(cohorts.root(state.queue)));
        List<Candidate> candidates = new ArrayList<>();
        for (ClusterQueue queue : queues) {
            QueuePolicies.Victims allowed =
                    isOwn(queue) ? policies.withinClusterQueue() : policies.reclaimWithinCohort();
            if (allowed != QueuePolicies.Victims.NONE && (isOwn(queue) || borrows(queue, contested))) {
                state.view.queues().holdingQuotaOf(queue).stream()
                        .filter(other -> allowed.include(other.priority(), priority)
                                && !state.isReleased(other)
                                && contested.stream().anyMatch(other.usage()::containsKey))
                        .forEach(other -> candidates.add(new Candidate(other, queue)));
            }
        }
        Effort.spend(queues.size() + 8L * candidates.size());
        candidates.sort(Comparator.comparing((Candidate candidate) -> isOwn(candidate.queue()))
                .thenComparingInt(candidate -> candidate.workload().priority())
                .thenComparing(candidate -> candidate.workload().created(), Comparator.reverseOrder()));
        return candidates;
    }

    private boolean mayGoWhileBorrowing(Candidate candidate) {
        int rank = candidate.workload().priority();
        Integer highest = policies.borrowWithinCohort();
        return isOwn(candidate.queue()) || (highest != null && rank < priority && rank <= highest);
    }

    /** Removes candidates until the workload fits, and then puts back those that need not have gone. */
    private @Nullable List<QueuedWorkload> fewest(
            List<Candidate> candidates, Collection<FlavorResource> contested, BooleanSupplier fits) {
        List<QueuedWorkload> victims = new ArrayList<>();
        boolean isEnough = false;
        for (int index = 0; index < candidates.size() && !isEnough; index++) {
            Candidate candidate = candidates.get(index);
            if (isOwn(candidate.queue()) || borrows(candidate.queue(), contested)) {
                state.release(candidate.workload());
                victims.add(candidate.workload());
                isEnough = fits.getAsBoolean();
            }
        }
        for (int index = victims.size() - 2; isEnough && index >= 0; index--) {
            state.restore(victims.get(index));
            if (fits.getAsBoolean()) {
                victims.remove(index);
            } else {
                state.release(victims.get(index));
            }
        }
        victims.forEach(state::restore);
        return isEnough ? victims : null;
    }

    /** Whether the queue borrows, and so does each cohort between it and the one that it shares with ours. */
    private boolean borrows(ClusterQueue queue, Collection<FlavorResource> contested) {
        Cohorts cohorts = state.view.queues().cohorts();
        for (QuotaHolder holder = queue; holder != null && !isAboveOwn(holder); holder = cohorts.parent(holder)) {
            QuotaHolder borrower = holder;
            if (contested.stream().noneMatch(quota -> state.ledger.borrows(borrower, quota, 0))) {
                return false;
            }
        }
        return true;
    }

    private boolean isAboveOwn(QuotaHolder holder) {
        return Stream.iterate(
                        (QuotaHolder) state.queue,
                        Objects::nonNull,
                        state.view.queues().cohorts()::parent)
                .anyMatch(own -> own.key().equals(holder.key()));
    }

    private boolean isOwn(ClusterQueue queue) {
        return queue.name().equals(state.queue.name());
    }
}
