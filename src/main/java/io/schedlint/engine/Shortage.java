package io.schedlint.engine;

import io.schedlint.filter.FitError;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.policy.Quota;
import java.util.Set;

/** Something of which several pod sets together need more than is available. */
public sealed interface Shortage {
    /** Whether the shortage exists even on an idle cluster, which proves that the pods can never all run. */
    boolean isLasting();

    Set<ObjectKey> workloads();

    /** @param name of the resource in the quota, such as requests.cpu */
    record OfQuota(
            Quota quota,
            String name,
            Quantity needed,
            Quantity usedByOthers,
            boolean isLasting,
            Set<ObjectKey> workloads)
            implements Shortage {}

    /**
     * @param podSize zero if the amounts are sums of the resource. Otherwise they count the pods of at least this size.
     * @param hasDaemonSetPods whether DaemonSet pods use part of the nodes' allocatable
     * @param isOfSomeNodes whether only some of the pod sets are confined to these nodes
     */
    record OfRoom(
            String resource,
            long podSize,
            long needed,
            long available,
            boolean hasDaemonSetPods,
            boolean isOfSomeNodes,
            Set<ObjectKey> workloads)
            implements Shortage {
        @Override
        public boolean isLasting() {
            return true;
        }
    }

    /**
     * The pods would fit on an idle cluster, as far as we can tell, but some would be Pending today.
     *
     * @param firstPending the scheduler's message for the first of them
     */
    record Today(long pods, FitError firstPending, Set<ObjectKey> workloads) implements Shortage {
        @Override
        public boolean isLasting() {
            return false;
        }
    }
}
