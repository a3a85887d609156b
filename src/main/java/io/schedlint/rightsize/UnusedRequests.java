package io.schedlint.rightsize;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Workload;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.TopLevelWorkloads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The workloads that request, but do not use, the capacity that a pending workload needs, by one usage sample.
 *
 * @param holders the suggestions for those workloads; never empty
 * @param unblock null if their smaller requests would not be enough
 */
public record UnusedRequests(
        List<Suggestion> holders, @Nullable UnblockingSuggestions unblock) {
    private static final int MOST_NAMED = 3;

    /** Returns null if the view has no usage metrics, or if no workload that is in the way could lower its requests. */
    public static @Nullable UnusedRequests of(ClusterView view, TopLevelWorkload topLevel) {
        if (view.count(PodUse.KIND) == 0) {
            return null;
        }
        TopLevelWorkloads workloads = new TopLevelWorkloads(view);
        // A pod is recreated by its controller, whose other pods may be pending too.
        Pod pod = view.find(topLevel.parts().get(0).key(), Pod.class);
        List<Workload> waiting =
                topLevel.isBarePod() && pod != null ? List.of(Owners.controllerOf(view, pod)) : topLevel.parts();
        UnblockingSearch search =
                new UnblockingSearch(view, new RequestRecommender(UsageReadings.sampled(view)).suggestions());
        UnblockingSuggestions unblock = search.of(workloads.topLevelNameOf(waiting.get(0)), waiting);
        List<Suggestion> holders = unblock != null ? unblock.changes() : search.candidates(waiting);
        return holders.isEmpty()
                ? null
                : new UnusedRequests(
                        holders.stream()
                                .limit(unblock == null ? MOST_NAMED : Integer.MAX_VALUE)
                                .toList(),
                        unblock);
    }
}
