package io.schedlint.rightsize;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.simulation.NodePicker;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.workload.PodSetKey;
import io.schedlint.model.workload.Workload;
import io.schedlint.whatif.Drainer;
import io.schedlint.whatif.PendingWorkloads;
import io.schedlint.whatif.roll.EvictionBudgets;
import io.schedlint.whatif.roll.RecreatedPods;
import io.schedlint.workloads.TopLevelWorkload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds nodes that could all be removed. It drains one after another, the emptiest first, and packs their pods onto the
 * rest. Then it keeps as many of them as the cluster needs to survive the loss of any one node.
 */
final class SpareNodes {
    private final ClusterView before;
    private final Map<ObjectKey, Suggestion> byPod = new HashMap<>();
    private final Map<PodSpec, Map<PodSetKey, PodSpec>> smaller = new HashMap<>();
    private int nodesToKeep = 1;

    private SpareNodes(ClusterView before, List<Suggestion> suggestions) {
        this.before = before;
        for (Suggestion suggestion : suggestions) {
            TopLevelWorkload.of(suggestion.part()).pods(before).forEach(pod -> byPod.put(pod.key(), suggestion));
        }
    }

    /** Returns the spare nodes' names by pool, after the suggestions are applied and the pending pods are placed. */
    static Map<String, List<String>> find(
            ClusterView view, List<Suggestion> suggestions, List<Workload> pending, Consumer<String> progress) {
        return new SpareNodes(view, suggestions).find(pending, progress);
    }

    private Map<String, List<String>> find(List<Workload> pending, Consumer<String> progress) {
        ViewEditor editor = before.edit();
        before.allPods().forEach(pod -> editor.put(resized(pod)));
        ClusterView view = PendingWorkloads.simulate(editor.build(), pending, (submission, attempt) -> {});
        List<Integer> drained = drainable(view, progress);
        Map<Integer, Set<ObjectKey>> strandedAnyway = new HashMap<>();
        Drainer undrained = drainer(view);
        IntFunction<Set<ObjectKey>> exempt = lost -> strandedAnyway.computeIfAbsent(
                lost,
                node -> undrained.strandedByLossOf(node).stream().map(Pod::key).collect(Collectors.toSet()));
        // A node that is kept keeps its pods too, which changes where the others go, so the rest are tried again.
        int tried;
        do {
            tried = drained.size();
            drained = leavingRoomForALoss(view, drained, exempt, progress);
        } while (drained.size() < tried);

        Map<String, List<String>> spare = new TreeMap<>();
        view.nodes().list().forEach(node -> spare.putIfAbsent(node.group(), new ArrayList<>()));
        for (int number : drained) {
            Node node = view.nodes().node(number);
            spare.computeIfAbsent(node.group(), unused -> new ArrayList<>()).add(node.name());
        }
        spare.values().forEach(Collections::sort);
        return spare;
    }

    /** The numbers of the nodes whose pods fit on the rest, in the order in which they were drained. */
    private List<Integer> drainable(ClusterView view, Consumer<String> progress) {
        EvictionBudgets budgets = new EvictionBudgets(view);
        Drainer drainer = drainer(view);
        Map<String, Long> left = view.nodes().list().stream()
                .collect(Collectors.groupingBy(Node::group, HashMap::new, Collectors.counting()));
        List<Integer> drained = new ArrayList<>();
        int tried = 0;
        for (int number : emptiestFirst(view)) {
            progress.accept(String.format(
                    Locale.ROOT,
                    "Looking for spare nodes: %,d of %,d",
                    ++tried,
                    view.nodes().size()));
            Node node = view.nodes().node(number);
            List<Pod> pods = drainer.evictedFrom(number);
            // A pool's last node stays, for workloads that run only now and then.
            if (left.getOrDefault(node.group(), 0L) > 1
                    && isWorker(node)
                    && pods.stream().allMatch(pod -> pod.owner() != null)
                    && !budgets.coverAny(pods)
                    && drainer.drain(number)) {
                drained.add(number);
                left.merge(node.group(), -1L, Long::sum);
            }
        }
        return drained;
    }

    /**
     * Drains the candidates, tries the loss of each other node, and returns the candidates that no loss needed.
     *
     * @param exempt by lost node, the pods that would have nowhere to go even if no node were removed
     */
    private List<Integer> leavingRoomForALoss(
            ClusterView view, List<Integer> candidates, IntFunction<Set<ObjectKey>> exempt, Consumer<String> progress) {
        Drainer drainer = drainer(view);
        List<Integer> drained = new ArrayList<>();
        for (int candidate : candidates) {
            if (drainer.drain(candidate)) {
                drained.add(candidate);
            }
        }
        Set<Integer> emptied = Set.copyOf(drained);
        for (int lost = 0; lost < view.nodes().size() && !drained.isEmpty(); lost++) {
            progress.accept(String.format(
                    Locale.ROOT,
                    "Simulating the loss of each node: %,d of %,d",
                    lost + 1,
                    view.nodes().size()));
            Pod stranded = emptied.contains(lost) ? null : firstStranded(drainer, lost, exempt);
            while (stranded != null) {
                int reopened = drainer.uncordonFor(stranded);
                if (reopened < 0) {
                    // The pods of a drained node have taken the capacity that this pod needs, so drain fewer nodes.
                    return fewer(view, drained, view.nodes().node(lost).group());
                }
                drained.remove(Integer.valueOf(reopened));
                stranded = firstStranded(drainer, lost, exempt);
            }
        }
        return drained;
    }

    private static @Nullable Pod firstStranded(Drainer drainer, int lost, IntFunction<Set<ObjectKey>> exempt) {
        return drainer.strandedByLossOf(lost).stream()
                .filter(pod -> !exempt.apply(lost).contains(pod.key()))
                .findFirst()
                .orElse(null);
    }

    /** Takes the last drained nodes off the list, this pool's first. The number doubles each time, to save rounds. */
    private List<Integer> fewer(ClusterView view, List<Integer> drained, String pool) {
        List<Integer> candidates = new ArrayList<>(drained);
        Collections.reverse(candidates);
        candidates.sort(Comparator.comparing(
                number -> !view.nodes().node(number).group().equals(pool)));
        Set<Integer> kept = Set.copyOf(candidates.subList(0, Math.min(nodesToKeep, candidates.size())));
        nodesToKeep *= 2;
        return drained.stream().filter(number -> !kept.contains(number)).toList();
    }

    private Drainer drainer(ClusterView view) {
        RecreatedPods recreatedPods = new RecreatedPods(view);
        return new Drainer(view, NodePicker.Strategy.MOST_ALLOCATED, pod -> {
            Pod next = recreatedPods.of(pod);
            return next == null ? null : resized(next);
        });
    }

    /** The numbers of all nodes, sorted by the share of their cpu and memory that is requested. */
    private static List<Integer> emptiestFirst(ClusterView view) {
        ToDoubleFunction<Integer> requested = node -> Stream.of(Resources.CPU, Resources.MEMORY)
                .mapToDouble(resource -> (double) view.occupancy().load(node).requested(resource)
                        / Math.max(1, view.nodes().allocatable(resource).get(node)))
                .sum();
        return view.nodes().all().stream()
                .boxed()
                .sorted(Comparator.comparingDouble(requested))
                .toList();
    }

    private static boolean isWorker(Node node) {
        return node.virtualNodeLabel() == null
                && node.labels().keySet().stream().noneMatch(Taint::isControlPlaneKey)
                && node.taints().stream().noneMatch(Taint::marksControlPlane);
    }

    /** Applies the pod's suggestion, but counts at least its usage: a pod without requests still needs capacity. */
    private Pod resized(Pod pod) {
        Suggestion suggestion = byPod.get(pod.key());
        PodSpec spec = suggestion == null
                ? pod.spec()
                : smaller.computeIfAbsent(pod.spec(), unused -> new HashMap<>(2))
                        .computeIfAbsent(PodSetKey.of(suggestion.part()), unused -> suggestion.applyTo(pod.spec()));
        PodUse use = PodUse.of(before, pod);
        Sizing sizing = spec.sizing();
        if (use != null
                && (use.cpu() > sizing.request().count(Resources.CPU)
                        || use.memory() > sizing.request().count(Resources.MEMORY))) {
            Resources excess =
                    RequestRecommender.amounts(use.cpu(), use.memory()).minus(sizing.request());
            spec = spec.withSizing(Sizing.of(
                    sizing.containers(),
                    sizing.initContainers(),
                    sizing.podRequests(),
                    sizing.podLimits(),
                    sizing.overhead().plus(excess)));
        }
        return pod.withSpec(spec);
    }
}
