package io.schedlint.audit.whatif.roll;

import io.schedlint.audit.whatif.Aftermath;
import io.schedlint.audit.whatif.NodeChange;
import io.schedlint.audit.whatif.WhatIf;
import io.schedlint.audit.whatif.grow.NewNode;
import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.Editor;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.SpreadConstraint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Empties one node after another, for thousands of nodes. It holds each pod against the engine's filters, but keeps one view
 * throughout, in which a replacement stands in the place of the old node. It settles only the plain case, in which every pod is
 * made again and finds room without preempting.
 */
public final class Mover {
    /** Which of the nodes that take a pod gets it. */
    public enum Choice {
        /** As the scheduler prefers. */
        EMPTIEST,
        /** As an autoscaler packs the pods of a node that it removes. */
        FULLEST
    }

    private final NodeTable nodes;
    private final Choice choice;
    private final UnaryOperator<Pod> resize;
    private final Remakes remakes;
    private final Whereabouts pods;
    private final Map<Integer, NewNode> replacements = new HashMap<>();
    private final BitSet closed = new BitSet();

    /** Its pods stay where they were, and only its claims change. */
    private ClusterView view;

    /** @param resize is applied to each pod that is made again */
    public Mover(ClusterView view, Choice choice, UnaryOperator<Pod> resize) {
        this(view, choice, resize, new Remakes(view));
    }

    Mover(ClusterView view, Choice choice, UnaryOperator<Pod> resize, Remakes remakes) {
        this.view = view;
        this.choice = choice;
        this.resize = resize;
        this.remakes = remakes;
        nodes = view.nodes();
        pods = new Whereabouts(view);
    }

    NodeTable nodes() {
        return nodes;
    }

    /** The numbers of all nodes. */
    public List<Integer> emptiestFirst() {
        return IntStream.range(0, nodes.size())
                .boxed()
                .sorted(Comparator.comparingDouble(node -> pods.shares()[node]))
                .toList();
    }

    /** Those that a drain would evict now. */
    public List<Pod> evictedFrom(int node) {
        return pods.on(node).stream()
                .map(Whereabouts.Resident::pod)
                .filter(WhatIf::moves)
                .toList();
    }

    /**
     * Moves all of a node's pods and closes it, or else changes nothing. Its daemons stay, pods without an owner are dropped, and
     * it still counts in a spread.
     */
    public boolean empty(int node) {
        Eviction eviction = new Eviction(node);
        if (eviction.leaving.stream().allMatch(resident -> settles(resident, node, choice))) {
            return true;
        }
        eviction.undo();
        return false;
    }

    /** The pods that the scheduler would find no other node for if this one were lost. It changes nothing. */
    public List<Pod> strandedByLossOf(int node) {
        Eviction eviction = new Eviction(node);
        List<Pod> stranded = new ArrayList<>();
        for (Whereabouts.Resident resident : eviction.leaving) {
            if (!settles(resident, node, Choice.EMPTIEST)) {
                stranded.add(resident.pod());
            }
        }
        eviction.undo();
        return stranded;
    }

    /** Opens an emptied node again that would take the pod, and returns its number; -1 if there is none. */
    public int reopenFor(Pod pod) {
        Pod remade = remakes.of(pod);
        if (remade == null) {
            return -1;
        }
        BitSet open = (BitSet) closed.clone();
        open.flip(0, nodes.size());
        Search search = new Search(view, pods, this::current, resize.apply(remade));
        int node = search.best(Choice.EMPTIEST, open, search::takes);
        if (node >= 0) {
            closed.clear(node);
        }
        return node;
    }

    /** Closes a node and takes its pods off it. */
    private final class Eviction {
        final List<Whereabouts.Resident> leaving;
        private final int node;
        private final List<Pod> evicted;
        private final ClusterView before = view;

        Eviction(int node) {
            this.node = node;
            leaving = pods.on(node).stream()
                    .filter(resident ->
                            WhatIf.moves(resident.pod()) || resident.pod().terminating())
                    .sorted(Comparator.comparing(resident -> resident.pod().spec(), WhatIf.TURNS))
                    .toList();
            evicted = leaving.stream().map(Whereabouts.Resident::pod).toList();
            closed.set(node);
            leaving.forEach(resident -> pods.move(resident, resident.pod(), Whereabouts.NOWHERE));
        }

        void undo() {
            view = before;
            closed.clear(node);
            for (int index = 0; index < leaving.size(); index++) {
                pods.move(leaving.get(index), evicted.get(index), node);
            }
        }
    }

    private boolean settles(Whereabouts.Resident resident, int from, Choice preferred) {
        return resident.pod().terminating() || resident.pod().owner() == null || place(resident, from, preferred);
    }

    /** An emptied node stands for its replacement from now on. */
    void replace(int node, NewNode replacement) {
        replacements.put(node, replacement);
        closed.clear(node);
    }

    boolean takes(Pod pod, int node) {
        return new Search(view, pods, this::current, pod).takes(node);
    }

    /** The cluster as it is now, with each replacement under its own name. */
    ClusterView settled() {
        Editor editor = view.edit();
        replacements.forEach((number, replacement) -> {
            editor.remove(nodes.node(number).key());
            replacement.register(view, editor);
        });
        pods.writeTo(editor, number -> current(number).name());
        return editor.build();
    }

    private Node current(int number) {
        NewNode replacement = replacements.get(number);
        return replacement == null ? nodes.node(number) : replacement.node();
    }

    private boolean place(Whereabouts.Resident resident, int from, Choice preferred) {
        Pod remade = remakes.of(resident.pod());
        if (remade == null) {
            return false;
        }
        Pod pod = resize.apply(remade);
        List<ObjectKey> claims = Aftermath.ephemeralClaims(pod);
        if (!claims.isEmpty()) {
            Editor editor = view.edit();
            claims.forEach(editor::remove);
            view = editor.build();
        }
        // Only a spread that honours taints can tell a cordoned node from one that is merely passed over.
        Search search = new Search(
                pod.spec().podRules().spread().stream().anyMatch(SpreadConstraint::honorsTaints)
                        ? view.withNodes(List.of(
                                NodeChange.none(nodes.node(from)).drain().node()))
                        : view,
                pods,
                this::current,
                pod);
        int node = search.best(preferred, closed, unused -> true);
        node = node < 0 || search.takes(node) ? node : search.best(preferred, closed, search::takes);
        List<ClusterObject> bindings = node < 0 ? null : search.bind(node);
        if (bindings == null) {
            return false;
        }
        if (!bindings.isEmpty()) {
            Editor editor = view.edit();
            bindings.forEach(editor::put);
            view = editor.build();
        }
        pods.move(resident, Aftermath.moved(pod, nodes.node(node).name()), node);
        return true;
    }
}
