package io.schedlint.engine;

import io.schedlint.filter.FitError;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Quantity;
import io.schedlint.model.policy.Quota;
import java.util.Set;

/** Something that several pod sets together need more of than there is. */
public sealed interface Shortage {
    /** Whether it holds even on an idle cluster, and so proves that they never all run. */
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
     * @param hasDaemonSetPods whether those have taken a part of what the nodes have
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
     * The pods would fit on an idle cluster, as far as we can tell, but some are left over today.
     *
     * @param firstPending the scheduler's account of the first of them
     */
    record Today(long pods, FitError firstPending, boolean autoscalerWillHelp, Set<ObjectKey> workloads)
            implements Shortage {
        @Override
        public boolean isLasting() {
            return false;
        }
    }
}
