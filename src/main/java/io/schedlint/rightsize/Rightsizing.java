package io.schedlint.rightsize;

import io.schedlint.capacity.PoolCapacity;
import io.schedlint.cluster.ClusterView;
import io.schedlint.kube.usage.NodeUse;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.workloads.TopLevelWorkloads;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The capacity that is requested but not used, and what lowering the requests would make possible.
 *
 * @param history null if usage comes from one sample
 * @param suggestions those that free the most come first
 * @param untried how many pending workloads were not tried, because there were too many
 * @param spareNodes for each pool, the nodes that could all be removed once every suggestion is applied
 * @param spareNodesNow the nodes that could be removed with the current requests
 */
public record Rightsizing(
        @Nullable HistoryCoverage history,
        List<PoolCapacity> pools,
        List<Suggestion> suggestions,
        List<LeftAlone> leftAlone,
        List<UnblockingSuggestions> unblocks,
        int untried,
        Map<String, List<String>> spareNodes,
        Map<String, List<String>> spareNodesNow) {

    /** Each pending workload costs a few hundred simulated rollouts at worst. */
    private static final int MOST_WAITING = 100;

    public record LeftAlone(WorkloadName name, String reason) {}

    /** @param namespace the only namespace whose workloads get suggestions; null for all */
    public static Rightsizing of(UsageReadings readings, @Nullable String namespace, Consumer<String> progress) {
        ClusterView view = readings.view();
        Predicate<WorkloadName> isInScope =
                name -> namespace == null || name.namespace().equals(namespace);
        RequestRecommender recommender = new RequestRecommender(readings);
        List<Suggestion> suggestions = recommender.suggestions().stream()
                .filter(suggestion -> isInScope.test(suggestion.name()))
                .toList();
        List<Workload> pending = PendingWorkloads.of(view, new TopLevelWorkloads(view).controllers());
        TopLevelWorkloads workloads = new TopLevelWorkloads(view);
        Map<WorkloadName, List<Workload>> waiting = pending.stream()
                .collect(Collectors.groupingBy(workloads::topLevelNameOf, TreeMap::new, Collectors.toList()));
        Map<String, List<String>> spareNow = SpareNodes.find(view, List.of(), pending, progress);
        return new Rightsizing(
                readings.history(),
                PoolCapacity.of(view, NodeUse.of(view)),
                suggestions,
                recommender.leftAlone().stream()
                        .filter(kept -> isInScope.test(kept.name()))
                        .toList(),
                unblocks(view, suggestions, waiting, progress),
                suggestions.isEmpty() ? 0 : Math.max(0, waiting.size() - MOST_WAITING),
                suggestions.isEmpty() ? spareNow : SpareNodes.find(view, suggestions, pending, progress),
                spareNow);
    }

    private static List<UnblockingSuggestions> unblocks(
            ClusterView view,
            List<Suggestion> suggestions,
            Map<WorkloadName, List<Workload>> waiting,
            Consumer<String> progress) {
        if (waiting.isEmpty()) {
            return List.of();
        }
        UnblockingSearch search = new UnblockingSearch(view, suggestions);
        List<UnblockingSuggestions> unblocks = new ArrayList<>();
        waiting.entrySet().stream().limit(MOST_WAITING).forEach(row -> {
            progress.accept("Looking for room for " + row.getKey());
            Optional.ofNullable(search.of(row.getKey(), row.getValue())).ifPresent(unblocks::add);
        });
        return unblocks;
    }
}
