package io.schedlint.rightsize;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.Attempt;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.framework.Reason;
import io.schedlint.filter.framework.Rejection;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.result.Verdict;
import io.schedlint.model.workload.DryRunResult;
import io.schedlint.model.workload.Manifest;
import io.schedlint.model.workload.PodSetKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.workloads.TopLevelWorkload;
import io.schedlint.workloads.WorkloadName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest suggestions that let a pending workload run. Each try is simulated in full: the engine rolls out
 * each patch, which needs capacity of its own and may move the pods, and then places the workload.
 */
final class UnblockingSearch {
    private static final int MOST_CANDIDATES = 40;

    /** Among this many of the best candidates, every set of up to three is tried. */
    private static final int SEARCHED_IN_FULL = 10;

    private static final int LARGEST_SET = 3;

    private final ClusterView view;
    private final List<Suggestion> suggestions;
    private final Map<String, List<Holder>> byNode = new HashMap<>();

    /** @param freed what the suggestion frees on one node */
    private record Holder(Suggestion suggestion, Resources freed) {}

    /** @param holders as many of the node's suggestions as the pod needs, those that free the most first */
    private record Opening(List<Suggestion> holders, boolean isEnough) {}

    UnblockingSearch(ClusterView view, List<Suggestion> suggestions) {
        this.view = view;
        this.suggestions = suggestions;
        for (Suggestion suggestion : suggestions) {
            Map<PodSpec, Resources> freed = new HashMap<>();
            TopLevelWorkload.of(suggestion.part()).pods(view).stream()
                    .collect(Collectors.toMap(
                            Pod::nodeName,
                            pod -> freed.computeIfAbsent(pod.spec(), suggestion::freedFrom),
                            Resources::plus))
                    .forEach((node, room) -> byNode.computeIfAbsent(node, unused -> new ArrayList<>())
                            .add(new Holder(suggestion, room)));
        }
    }

    /** Returns null if the workload already runs, or if no set of suggestions lets it run. */
    @Nullable
    UnblockingSuggestions of(WorkloadName name, List<Workload> waiting) {
        List<Suggestion> candidates = candidates(waiting);
        List<Suggestion> found = null;
        for (int size = 1; found == null && size <= LARGEST_SET; size++) {
            List<Suggestion> among =
                    size == 1 ? candidates : candidates.subList(0, Math.min(candidates.size(), SEARCHED_IN_FULL));
            found = search(view, List.of(), among, size, waiting);
        }
        found = found != null ? found : accumulate(candidates, waiting);
        return found == null ? null : new UnblockingSuggestions(name, found);
    }

    /** The suggestions that would free the capacity or quota that the workload lacks, the likeliest to help first. */
    List<Suggestion> candidates(List<Workload> waiting) {
        Set<PodSetKey> seen = new HashSet<>();
        return waiting.stream()
                .flatMap(this::holders)
                .filter(suggestion -> seen.add(PodSetKey.of(suggestion.part())))
                .limit(MOST_CANDIDATES)
                .toList();
    }

    private Stream<Suggestion> holders(Workload waiting) {
        Attempt attempt = PendingWorkloads.assess(view, waiting).today();
        if (attempt.isOutOfQuota()) {
            return suggestions.stream()
                    .filter(suggestion -> suggestion.part().namespace().equals(waiting.namespace()));
        }
        return attempt.progress().pending() == null ? Stream.empty() : holdersOfRoom(attempt);
    }

    private Stream<Suggestion> holdersOfRoom(Attempt attempt) {
        FilterChain chain = attempt.placement().chain();
        NodeSet missed = attempt.progress().missedNodes();
        NodeSet usable = missed.orElse(chain.eligible()).minus(chain.fit().tooSmall());
        List<Rejection> rejections = chain.everyRejection(usable);
        Predicate<Rejection> isAboutRoom = rejection ->
                rejection.reason() == Reason.INSUFFICIENT && Suggestion.RESOURCES.contains(rejection.subject());
        // A node that fails only on topology spread may become usable as pods are placed.
        NodeSet closed = Rejection.nodesOf(rejections.stream()
                .filter(rejection -> !isAboutRoom.test(rejection) && rejection.reason() != Reason.SKEW)
                .toList());
        List<Opening> openings =
                Rejection.nodesOf(rejections.stream().filter(isAboutRoom).toList()).minus(closed).stream()
                        .mapToObj(node -> opening(chain, node))
                        .sorted(Comparator.comparing((Opening opening) -> !opening.isEnough())
                                .thenComparing(opening -> opening.holders().size()))
                        .toList();
        // If several pods are pending, every suggestion on a node may be needed.
        Stream<Suggestion> others = usable.minus(closed).stream()
                .mapToObj(node -> on(node).stream().map(Holder::suggestion))
                .flatMap(Function.identity());
        return openings.isEmpty()
                ? Stream.empty()
                : Stream.concat(openings.stream().flatMap(opening -> opening.holders().stream()), others);
    }

    private Opening opening(FilterChain chain, int node) {
        Resources request = chain.pod().spec().sizing().request();
        Resources lacking = request.minus(
                RequestRecommender.amounts(free(chain, Resources.CPU, node), free(chain, Resources.MEMORY, node)));
        List<Holder> left = new ArrayList<>(on(node));
        List<Suggestion> taken = new ArrayList<>();
        while (!left.isEmpty() && share(lacking, request) > 0) {
            Resources before = lacking;
            int best = IntStream.range(0, left.size())
                    .boxed()
                    .min(Comparator.comparingDouble(
                            index -> share(before.minus(left.get(index).freed()), request)))
                    .orElseThrow();
            lacking = before.minus(left.get(best).freed());
            taken.add(left.remove(best).suggestion());
        }
        return new Opening(taken, share(lacking, request) == 0);
    }

    private List<Holder> on(int node) {
        return byNode.getOrDefault(view.nodes().node(node).name(), List.of());
    }

    private static long free(FilterChain chain, String resource, int node) {
        return chain.fit().resources().contains(resource) ? chain.fit().free(resource, node) : 0;
    }

    private static double share(Resources part, Resources whole) {
        return Suggestion.RESOURCES.stream()
                .mapToDouble(resource -> (double) part.count(resource) / Math.max(1, whole.count(resource)))
                .sum();
    }

    /** Tries each way to add {@code more} suggestions to the chosen ones. */
    private @Nullable List<Suggestion> search(
            ClusterView state, List<Suggestion> chosen, List<Suggestion> among, int more, List<Workload> waiting) {
        if (more == 0) {
            return runs(state, chosen, waiting) ? chosen : null;
        }
        for (int index = 0; index + more <= among.size(); index++) {
            ClusterView next = apply(state, among.get(index), waiting);
            List<Suggestion> longer =
                    Stream.concat(chosen.stream(), Stream.of(among.get(index))).toList();
            List<Suggestion> found = next == null
                    ? null
                    : search(next, longer, among.subList(index + 1, among.size()), more - 1, waiting);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Applies one suggestion after another until the workload runs, then drops each one that is not needed. */
    private @Nullable List<Suggestion> accumulate(List<Suggestion> candidates, List<Workload> waiting) {
        List<Suggestion> chosen = enough(candidates, waiting);
        for (int index = chosen == null ? -1 : chosen.size() - 2; chosen != null && index >= 0; index--) {
            List<Suggestion> fewer = new ArrayList<>(chosen);
            fewer.remove(Math.min(index, fewer.size() - 1));
            chosen = Objects.requireNonNullElse(enough(fewer, waiting), chosen);
        }
        return chosen;
    }

    private @Nullable List<Suggestion> enough(List<Suggestion> candidates, List<Workload> waiting) {
        List<Suggestion> chosen = new ArrayList<>();
        ClusterView state = view;
        for (Suggestion candidate : candidates) {
            ClusterView next = apply(state, candidate, waiting);
            if (next != null) {
                state = next;
                chosen.add(candidate);
                if (runs(state, chosen, waiting)) {
                    return chosen;
                }
            }
        }
        return null;
    }

    /** Returns null if the rollout would not finish. The pending workload's own patch is applied in {@link #runs}. */
    private @Nullable ClusterView apply(ClusterView state, Suggestion suggestion, List<Workload> waiting) {
        if (waiting.stream().anyMatch(part -> isOwn(suggestion, part))) {
            return state;
        }
        Submission patched = patched(suggestion);
        if (patched == null) {
            return null;
        }
        Solver solver = new Solver(state);
        Attempt attempt = solver.place(patched, Deadline.none());
        return attempt.progress().isComplete() && attempt.placement().victims().isEmpty() ? solver.view() : null;
    }

    private boolean runs(ClusterView state, List<Suggestion> chosen, List<Workload> waiting) {
        Solver solver = new Solver(state);
        for (Workload part : waiting) {
            Suggestion own = chosen.stream()
                    .filter(suggestion -> isOwn(suggestion, part))
                    .findFirst()
                    .orElse(null);
            Submission submission = own == null ? Submission.update(part, part) : patched(own);
            if (submission == null || solver.assess(submission, Deadline.none()).verdict() != Verdict.SCHEDULABLE) {
                return false;
            }
            if (waiting.size() > 1) {
                solver.place(submission, Deadline.none());
            }
        }
        return true;
    }

    private static boolean isOwn(Suggestion suggestion, Workload waiting) {
        return PodSetKey.of(suggestion.part()).equals(PodSetKey.of(waiting));
    }

    /** A workload of a kind that does not roll out changes by itself is assumed to be restarted. */
    private @Nullable Submission patched(Suggestion suggestion) {
        Workload stored = suggestion.part();
        Pod pod = TopLevelWorkload.of(stored).pods(view).stream()
                .filter(Pod::isPlaced)
                .findFirst()
                .orElseThrow();
        PodSpec smaller = suggestion.applyTo(pod.spec());
        Manifest manifest = stored.manifest();
        Workload whole = manifest == null
                ? Workload.of(pod.withSpec(smaller))
                : manifest.patched(suggestion.fix().patch());
        Workload next = whole == null ? null : whole.partLike(stored);
        if (next == null) {
            return null;
        }
        PodSpec template = next.template().spec();
        if (smaller.sizing().allContainers().size()
                > template.sizing().allContainers().size()) {
            // The new pods get the containers that admission gave the old ones.
            next = next.withTemplate(
                    next.template().with(new DryRunResult.Passed(Map.of(), template.withSizing(smaller.sizing()))));
        }
        return new Submission(next, stored, !stored.strategy().rolls(), false);
    }
}
