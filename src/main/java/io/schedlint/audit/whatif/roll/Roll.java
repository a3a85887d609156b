package io.schedlint.audit.whatif.roll;

import io.schedlint.audit.whatif.grow.JoiningNodes;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.audit.Subject;
import io.schedlint.audit.Subjects;
import io.schedlint.audit.whatif.Backlog;
import io.schedlint.audit.whatif.Consequences;
import io.schedlint.audit.whatif.grow.Fewest;
import io.schedlint.audit.whatif.grow.PoolShape;
import io.schedlint.cluster.ClusterView;
import io.schedlint.model.Resources;
import io.schedlint.model.node.Node;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Plays a node upgrade with one surge after another, to find the least that gets through. */
public final class Roll {
    private final ClusterView before;
    private final List<Node> old;
    private final List<NodeCopy> added;
    private final Consumer<String> progress;
    private final List<Subject> controllers;
    private final Budgets budgets;
    private final Remakes remakes;
    private final List<Workload> backlog;

    private Roll(ClusterView before, List<Node> old, List<NodeCopy> added, Consumer<String> progress) {
        this.before = before;
        this.old = old;
        this.added = added;
        this.progress = progress;
        budgets = new Budgets(before);
        remakes = new Remakes(before);
        controllers = new Subjects(before).controllers();
        backlog = Backlog.of(before, controllers);
    }

    /**
     * @param old in the order in which they are replaced
     * @param added nodes that join first, beside those of the surge
     */
    public static Rolled play(
            ClusterView view, List<Node> old, int surge, List<NodeCopy> added, Consumer<String> progress) {
        return new Roll(view, old, added, progress).play(surge);
    }

    private Rolled play(int surge) {
        Steps steps = steps(surge);
        Rolled.Stop stop = steps.play();
        Consequences consequences = steps.consequences(controllers);
        int most = Math.max(surge, old.size());
        Rolled.Stop atMost = stop == null || surge == most ? stop : steps(most).play();
        Integer least = atMost != null
                ? null
                : Fewest.between(
                        stop == null ? 0 : surge + 1,
                        stop == null ? surge : most,
                        count -> steps(count).play() == null);
        return new Rolled(old.stream().map(Node::name).toList(), surge, consequences, stop, least, atMost);
    }

    private Steps steps(int surge) {
        List<NodeCopy> joining = new ArrayList<>(added);
        List<Node> models = surgeOrder();
        for (int index = 0; index < surge; index++) {
            joining.add(NodeCopy.of(before, models.get(index % models.size()), "surge-" + (index + 1)));
        }
        return new Steps(
                before,
                JoiningNodes.join(before, controllers, joining),
                old,
                backlog,
                budgets,
                remakes,
                step -> progress.accept(String.format(
                        Locale.ROOT, "Rolling with a surge of %,d: node %,d of %,d", surge, step, old.size())));
    }

    /** One of each pool and zone before a second of any, the largest of each first. */
    private List<Node> surgeOrder() {
        Map<List<String>, Integer> seen = new HashMap<>();
        Map<String, Integer> rounds = new HashMap<>();
        old.stream()
                .sorted(Comparator.comparing(node -> -node.allocatable().count(Resources.CPU)))
                .forEach(node -> rounds.put(
                        node.name(), seen.merge(List.of(node.group(), PoolShape.zoneOf(node)), 1, Integer::sum)));
        return old.stream()
                .sorted(Comparator.comparing(node -> rounds.getOrDefault(node.name(), 0)))
                .toList();
    }
}
