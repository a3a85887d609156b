package io.schedlint.model.queue;

import org.jspecify.annotations.Nullable;

/**
 * How a ClusterQueue orders its workloads, chooses among flavors, and preempts.
 *
 * @param stopsAtBorrowing whether a flavor that fits by borrowing ends the search for a flavor
 * @param stopsAtPreemption whether a flavor that fits by preempting ends it
 * @param prefersPreemption whether preempting is preferred to borrowing when all flavors have been tried
 * @param borrowWithinCohort the highest priority that it may preempt in other queues in order to borrow; null for none
 * @param admitsConcurrently whether it has a {@code concurrentAdmissionPolicy}
 */
public record QueuePolicies(
        boolean isStrictFifo,
        boolean stopsAtBorrowing,
        boolean stopsAtPreemption,
        boolean prefersPreemption,
        Victims withinClusterQueue,
        Victims reclaimWithinCohort,
        @Nullable Integer borrowWithinCohort,

        boolean admitsConcurrently) {

    public enum Victims {
        NONE,
        LOWER_PRIORITY,
        ANY;

        public boolean include(int victim, int preemptor) {
            return this == ANY || (this == LOWER_PRIORITY && victim < preemptor);
        }
    }
}
