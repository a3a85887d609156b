package io.schedlint.audit.rightsize;

import io.schedlint.audit.Subject;
import io.schedlint.audit.whatif.Backlog;
import io.schedlint.audit.whatif.SetKey;
import io.schedlint.audit.whatif.roll.Budgets;
import io.schedlint.audit.whatif.roll.Mover;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.kube.usage.PodUse;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.Sizing;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds nodes that could all go: it drains one after another, the emptiest first, and packs their pods onto the rest. */
final class SpareNodes {
    private final ClusterView before;
    private final Map<ObjectKey, Suggestion> byPod = new HashMap<>();
    private final Map<PodSpec, Map<SetKey, PodSpec>> smaller = new HashMap<>();

    private SpareNodes(ClusterView before, List<Suggestion> suggestions) {
        this.before = before;
        for (Suggestion suggestion : suggestions) {
            Subject.of(suggestion.part()).pods(before).forEach(pod -> byPod.put(pod.key(), suggestion));
        }
    }

    /** Their names by pool, once the suggestions are taken and what waits has its room. */
    static Map<String, List<String>> find(
            ClusterView view, List<Suggestion> suggestions, List<Workload> backlog, Consumer<String> progress) {
        return new SpareNodes(view, suggestions).find(backlog, progress);
    }

    private Map<String, List<String>> find(List<Workload> backlog, Consumer<String> progress) {
        Editor editor = before.edit();
        before.allPods().forEach(pod -> editor.put(resized(pod)));
        ClusterView view = Backlog.play(editor.build(), backlog, (submission, attempt) -> {});
        Budgets budgets = new Budgets(view);
        Mover mover = new Mover(view, Mover.Choice.FULLEST, this::resized);
        Map<String, Long> sizes =
                view.nodes().list().stream().collect(Collectors.groupingBy(Node::group, Collectors.counting()));
        Map<String, List<String>> spare = new TreeMap<>();
        int tried = 0;
        for (int number : mover.emptiestFirst()) {
            progress.accept(String.format(
                    Locale.ROOT,
                    "Looking for spare nodes: %,d of %,d",
                    ++tried,
                    view.nodes().size()));
            Node node = view.nodes().node(number);
            List<String> ofPool = spare.computeIfAbsent(node.group(), unused -> new ArrayList<>());
            List<Pod> pods = mover.evictedFrom(number);
            // A pool's last node stays, for what runs only now and then.
            if (ofPool.size() + 1 < sizes.getOrDefault(node.group(), 0L)
                    && isWorker(node)
                    && pods.stream().allMatch(pod -> pod.owner() != null)
                    && !budgets.coverAny(pods)
                    && mover.empty(number)) {

                ofPool.add(node.name());
            }
        }
        spare.values().forEach(Collections::sort);
        return spare;
    }

    private static boolean isWorker(Node node) {
        return node.virtualBy() == null
                && node.labels().keySet().stream().noneMatch(Taint::isControlPlaneKey)
                && node.taints().stream().noneMatch(Taint::marksControlPlane);
    }

    /** With its suggestion, but no smaller than what it uses: a pod that asks for nothing still needs its room. */
    private Pod resized(Pod pod) {
        Suggestion suggestion = byPod.get(pod.key());
        PodSpec spec = suggestion == null
                ? pod.spec()
                : smaller.computeIfAbsent(pod.spec(), unused -> new HashMap<>(2))
                        .computeIfAbsent(SetKey.of(suggestion.part()), unused -> suggestion.applyTo(pod.spec()));
        PodUse use = PodUse.of(before, pod);
        Sizing sizing = spec.sizing();
        if (use != null
                && (use.cpu() > sizing.request().count(Resources.CPU)
                        || use.memory() > sizing.request().count(Resources.MEMORY))) {
            Resources excess = Sizer.amounts(use.cpu(), use.memory()).minus(sizing.request());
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
