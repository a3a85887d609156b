package io.schedlint.engine.simulation;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.NodeCopy;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.simulation.PodAssignments.Assignment;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.RequestChanges;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a view: pods that are added, removed or moved, and nodes that are cordoned or replaced. The view itself stays as
 * it is, and each change costs the same in a cluster of any size. Everything that places pods does it here, with
 * {@link NodePicker} to choose among nodes and {@link Preemption} to make room.
 */
public final class Simulation {
    /** @param copies negative for a pod that leaves */
    record Change(Pod pod, int node, int copies) {}

    private final RequestChanges requests;
    private final List<Change> changes = new ArrayList<>();
    private final Set<Pod> removed = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private final PodAssignments assignments;
    private final BitSet cordoned = new BitSet();
    private final Map<Integer, NodeCopy> replacements = new HashMap<>();

    /** Its pods and nodes stay as they were. Only claims and volumes change here. */
    private ClusterView view;

    /** Newest first; null unless something is being tried. */
    private @Nullable Deque<Runnable> undo;

    /** Where the next search for a node begins, as the scheduler goes on from where it stopped. */
    private int nextNode;

    public Simulation(ClusterView view) {
        this.view = view;
        requests = new RequestChanges(view.nodes());
        assignments = new PodAssignments(view);
    }

    /** Without the simulation's changes to pods and nodes, for which see {@link #result}. */
    public ClusterView view() {
        return view;
    }

    /** Keeps the moves and cordons that the work makes if it returns true, and else rolls them back. */
    public boolean attempt(BooleanSupplier work) {
        Deque<Runnable> steps = new ArrayDeque<>();
        undo = steps;
        boolean isKept = work.getAsBoolean();
        undo = null;
        if (!isKept) {
            steps.forEach(Runnable::run);
        }
        return isKept;
    }

    private void onRollback(Runnable step) {
        if (undo != null) {
            undo.push(step);
        }
    }

    // Pods that a controller adds and removes.

    /** The filters for a pod, which have seen those pods. */
    FilterChain filters(Pod pod) {
        return filters(pod, view);
    }

    private FilterChain filters(Pod pod, ClusterView on) {
        FilterChain chain = new FilterChain(on, pod, requests);
        changes.forEach(change -> chain.follow(change.pod(), change.node(), change.copies()));
        return chain;
    }

    /** @param chain the filters that are in use */
    void change(FilterChain chain, Pod pod, int node, int copies) {
        chain.count(pod, node, copies);
        changes.add(new Change(pod, node, copies));
    }

    List<Change> changes() {
        return changes;
    }

    /** The pods that were deleted or preempted, whether or not they had a node. */
    Set<Pod> removed() {
        return removed;
    }

    // Pods of the view that go from one node to another.

    /** The view's pods that are on the node now. */
    public List<Assignment> podsOn(int node) {
        List<Assignment> pods = assignments.on(node);
        pods.removeIf(assignment -> removed.contains(assignment.original()));
        return pods;
    }

    public void evict(Assignment evicted) {
        requests.add(evicted.pod(), evicted.node(), -1);
        assign(new Assignment(evicted.original(), evicted.pod(), PodAssignments.NOWHERE));
        onRollback(() -> requests.add(evicted.pod(), evicted.node(), 1));
    }

    /**
     * Gives a node to the pod that replaces an evicted one, without preempting. Returns false if no node takes it, and then
     * has changed nothing but its ephemeral claims.
     */
    public boolean reschedule(Assignment evicted, Pod pod, NodePicker.Strategy strategy) {
        List<ObjectKey> claims = pod.ephemeralClaims();
        if (!claims.isEmpty()) {
            changeStorage(editor -> claims.forEach(editor::remove));
        }
        ReplacementFilters filters = filtersAfterEviction(evicted, pod);
        int node = NodePicker.pickOne(
                filters.chain(),
                strategy,
                nextNode,
                candidate -> !cordoned.get(candidate) && filters.admits(candidate));
        List<ClusterObject> bindings = node < 0 ? null : filters.bindVolumes(node);
        if (bindings == null) {
            return false;
        }
        if (!bindings.isEmpty()) {
            changeStorage(editor -> bindings.forEach(editor::put));
        }
        nextNode = node + 1;
        requests.add(pod, node, 1);
        assign(new Assignment(evicted.original(), pod, node));
        onRollback(() -> requests.add(pod, node, -1));
        return true;
    }

    /** Whether the pod that replaces an evicted one could get a node by preempting. It changes nothing. */
    public boolean couldPreempt(Assignment evicted, Pod pod) {
        if (!Preemption.isPossible(view, pod)) {
            return false;
        }
        FilterChain chain = filtersAfterEviction(evicted, pod).chain();
        return new Preemption(chain, this, Deadline.none())
                        .find(chain.eligible().minus(NodeSet.copyOf(cordoned)))
                != null;
    }

    /** Whether a node would take the pod, even if it is cordoned. */
    public IntPredicate admitting(Pod pod) {
        return new ReplacementFilters(filters(pod), assignments, this::node)::admits;
    }

    private ReplacementFilters filtersAfterEviction(Assignment evicted, Pod pod) {
        // Only a spread that honours taints can tell a cordoned node from one that is merely passed over.
        boolean seesCordon = pod.spec().podRules().spread().stream().anyMatch(SpreadConstraint::honorsTaints);
        ClusterView on = seesCordon
                ? view.withNodes(List.of(view.nodes().node(evicted.node()).drained()))
                : view;
        return new ReplacementFilters(filters(pod, on), assignments, this::node);
    }

    private void assign(Assignment next) {
        Assignment previous = assignments.of(next.original());
        assignments.set(next.original(), next);
        onRollback(() -> assignments.set(next.original(), previous));
    }

    private void changeStorage(Consumer<ViewEditor> change) {
        ClusterView before = view;
        ViewEditor editor = view.edit();
        change.accept(editor);
        view = editor.build();
        onRollback(() -> view = before);
    }

    // Nodes.

    /** Goes on with a controller's run in a view that has more nodes. The old nodes must have kept their numbers. */
    Simulation grownTo(ClusterView larger) {
        Simulation next = new Simulation(larger);
        next.removed.addAll(removed);
        changes.forEach(change -> next.add(change.pod(), change.node(), change.copies()));
        return next;
    }

    /** For a time when no filters are in use. */
    void add(Pod pod, int node, int copies) {
        requests.add(pod, node, copies);
        changes.add(new Change(pod, node, copies));
    }

    /** No pod is rescheduled to a cordoned node, but it still counts in a spread. */
    public void cordon(int node) {
        if (!cordoned.get(node)) {
            cordoned.set(node);
            onRollback(() -> cordoned.clear(node));
        }
    }

    public void uncordon(int node) {
        cordoned.clear(node);
    }

    public NodeSet cordoned() {
        return NodeSet.copyOf(cordoned);
    }

    /** The replacement takes the old node's number, and the pods that are still on it. */
    public void replace(int node, NodeCopy replacement) {
        replacements.put(node, replacement);
        uncordon(node);
    }

    private Node node(int number) {
        NodeCopy replacement = replacements.get(number);
        return replacement == null ? view.nodes().node(number) : replacement.node();
    }

    /** The cluster as it is now, without the pods that a controller has added. Another simulation can go on from there. */
    public ViewEditor result() {
        ViewEditor editor = view.edit();
        removed.forEach(pod -> editor.remove(pod.key()));
        replacements.forEach((number, replacement) -> {
            editor.remove(view.nodes().node(number).key());
            replacement.register(view, editor);
        });
        if (assignments.isEmpty() && replacements.isEmpty()) {
            return editor;
        }
        // In the order of the nodes, so that no hash decides the order of a node's pods.
        for (int home = 0; home < view.nodes().size(); home++) {
            for (Pod original : view.occupancy().load(home).pods()) {
                Assignment now =
                        Objects.requireNonNullElse(assignments.of(original), new Assignment(original, original, home));
                if (now.node() == PodAssignments.NOWHERE) {
                    editor.remove(original.key());
                } else if (original.isPlaced()
                        && !(now.pod().equals(original)
                                && node(now.node()).name().equals(original.nodeName()))) {
                    editor.put(now.pod().movedTo(node(now.node()).name()));
                }
            }
        }
        return editor;
    }
}
