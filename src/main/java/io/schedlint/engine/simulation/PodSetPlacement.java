package io.schedlint.engine.simulation;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.cluster.nodes.NodeSet;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.filter.FilterChain;
import io.schedlint.filter.Headroom;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.storage.Claim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Creates, places and removes the pods of one pod set in a simulation, as its controller and the scheduler would. */
public final class PodSetPlacement {
    /** A virtual node can hold billions of replicas; at most this many are copied into the next view. */
    private static final int MOST_RECORDED_PER_MOVE = 1000;

    private Simulation simulation;
    private ClusterView view;
    private final AdmittedPod admitted;
    private final Deadline deadline;
    private final boolean needsNodes;
    private FilterChain chain;
    private Headroom headroom;
    private final QuotaLedger quota;
    private NodePicker picker;
    private Set<Pod> gone;
    private @Nullable NodeSupply supply;
    private Preemption preemption;

    private final List<Pod> victims = new ArrayList<>();
    private final Map<Integer, Integer> ownByNode = new HashMap<>();
    private int serial;

    /** @param needsNodes whether each replica must be given a node, even where counting shows that all fit */
    public PodSetPlacement(ClusterView view, AdmittedPod admitted, Deadline deadline, boolean needsNodes) {
        this(new Simulation(view), admitted, deadline, needsNodes);
    }

    private PodSetPlacement(Simulation simulation, AdmittedPod admitted, Deadline deadline, boolean needsNodes) {
        this(simulation, new Headroom(simulation.filters(admitted.pod())), admitted, deadline, needsNodes);
    }

    private PodSetPlacement(
            Simulation simulation, Headroom headroom, AdmittedPod admitted, Deadline deadline, boolean needsNodes) {
        this.simulation = simulation;
        gone = simulation.removed();
        this.headroom = headroom;
        chain = headroom.chain();
        view = chain.view();
        this.admitted = admitted;
        this.deadline = deadline;
        this.needsNodes = needsNodes;
        quota = new QuotaLedger(view, admitted.pod());
        picker = new NodePicker(chain);
        preemption = new Preemption(chain, simulation, deadline);
    }

    /** The initial state, for counting only. It shares this run's filters if the run left them unchanged. */
    public PodSetPlacement initialState() {
        return simulation.changes().isEmpty() && gone.isEmpty() && admitted.areReplicasAlike()
                ? new PodSetPlacement(simulation, headroom, admitted, deadline, false)
                : new PodSetPlacement(view, admitted, deadline, false);
    }

    /** From now on, a pod that finds no node makes the supply add some. */
    public PodSetPlacement growingFrom(@Nullable NodeSupply nodes) {
        supply = nodes;
        return this;
    }

    public Deadline deadline() {
        return deadline;
    }

    public ClusterView view() {
        return view;
    }

    public AdmittedPod admitted() {
        return admitted;
    }

    public FilterChain chain() {
        return chain;
    }

    public Headroom headroom() {
        return headroom;
    }

    public QuotaLedger quota() {
        return quota;
    }

    public List<Pod> victims() {
        return victims;
    }

    /** Registers the workload's existing pods. The idle view does not contain them, so there they are added back. */
    public void adopt(List<Pod> pods) {
        for (Pod pod : pods) {
            if (view.isIdle()) {
                hold(pod);
            } else {
                quota.own(pod);
                ownByNode.merge(view.nodes().number(pod.heldNode()), 1, Integer::sum);
            }
        }
    }

    public void adopt(Claim claim) {
        quota.own(claim);
    }

    /** Adds a pod that the view lacks. */
    public void hold(Pod pod) {
        quota.charge(pod, 1);
        chain.devices().hold(pod);
        move(pod, view.nodes().number(pod.heldNode()), 1);
    }

    /** Frees a pod's node resources and quota. */
    public void release(Pod pod) {
        if (gone.add(pod)) {
            quota.charge(pod, -1);
            chain.devices().release(pod);
            move(pod, view.nodes().number(pod.heldNode()), -1);
        }
    }

    /** Whether counting alone shows that this many more pods will be created and scheduled. */
    public boolean isSureToSchedule(long count) {
        return admitted.refusals().isEmpty() && quota.room() >= count && surelyFits(count);
    }

    /** Returns how many of the pods the API server would create. */
    public long create(long count) {
        long created = admitted.refusals().isEmpty() ? Math.min(count, quota.room()) : 0;
        quota.charge(admitted.pod(), created);
        return created;
    }

    /** Creates a StatefulSet's replica, after those of its claims that are missing. */
    public boolean create(Pod replica) {
        for (Volume volume : replica.spec().volumes()) {
            if (volume instanceof Volume.Claimed claimed && claimed.template() != null) {
                ObjectKey key = new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, replica.namespace(), claimed.claimName());
                if (view.find(key, Claim.class) == null
                        && (!admitted.ofNewClaims().isEmpty() || !quota.admit(claimed.template()))) {
                    return false;
                }
            }
        }
        return create(1) == 1;
    }

    /** Places the last pods of a run, by counting alone where that is exact. Returns how many found a node. */
    public long placeLast(long count) {
        return surelyFits(count) ? count : place(count);
    }

    /** Returns how many of the pods found a node. */
    public long place(long count) {
        long placed = 0;
        while (placed < count) {
            long share = headroom.isIndependent() && admitted.areReplicasAlike()
                    ? (count - placed - 1) / picker.openNodes() + 1
                    : 1;
            int copies = place(nextReplica(), share, count - placed);
            if (copies == 0) {
                break;
            }
            placed += copies;
        }
        return placed;
    }

    public boolean place(Pod replica) {
        return place(replica, 1, 1) == 1;
    }

    public boolean placeOn(int node) {
        return schedule(nextReplica(), NodeSet.of(node), 1) == 1;
    }

    /** Prepares the filters for one replica. If its own labels matter, every filter is rebuilt. */
    public void prepare(Pod replica) {
        if (admitted.hasPerReplicaRules()) {
            rebuildFilters(replica);
        }
        if (!replica.spec().volumes().isEmpty()) {
            chain.prepareVolumes(replica);
        }
    }

    /** How many of the workload's pods, old or new, are on a pod's node. */
    public int ownPodsOnSameNode(Pod pod) {
        return ownByNode.getOrDefault(view.nodes().number(pod.heldNode()), 0);
    }

    /** The pods that this simulation has put on nodes, as a view stores them. */
    public List<Pod> inFlight() {
        List<Pod> pods = new ArrayList<>();
        for (Simulation.Change move : simulation.changes()) {
            for (int copy = 0;
                    copy < Math.min(move.copies(), MOST_RECORDED_PER_MOVE) && !gone.contains(move.pod());
                    copy++) {
                Pod pod = move.pod().on(view.nodes().node(move.node()).name());

                pods.add(isAnonymous(pod) ? pod.named(pod.name() + "." + pods.size()) : pod);
            }
        }
        return pods;
    }

    /** The view with all the changes of this simulation applied. */
    public ClusterView result() {
        return changes().build();
    }

    /** Like {@link #result}, but as an editor that accepts further changes. */
    public ViewEditor changes() {
        ViewEditor editor = simulation.result();
        inFlight().forEach(editor::put);
        quota.quotas().forEach(editor::put);
        chain.volumes().binder().bindings().forEach(editor::put);
        chain.devices().ledger().record(editor);
        return editor;
    }

    public boolean isGone(Pod pod) {
        return gone.contains(pod);
    }

    /** Continues the same simulation with the workload's next template. */
    public PodSetPlacement followedBy(AdmittedPod next) {
        PodSetPlacement following = new PodSetPlacement(simulation, next, deadline, false);
        for (Simulation.Change change : simulation.changes()) {
            if (change.copies() > 0) {
                following.quota.charge(change.pod(), change.copies());
            }
        }
        gone.stream()
                .filter(pod -> pod.namespace().equals(next.pod().namespace()))
                .forEach(pod -> following.quota.charge(pod, -1));
        following.chain.volumes().binder().inherit(chain.volumes().binder());
        following.chain.devices().inherit(chain.devices());
        following.serial = serial;
        return following;
    }

    private boolean surelyFits(long count) {
        if (count == 0) {
            return true;
        }
        if (needsNodes || !admitted.areReplicasAlike()) {
            return false;
        }
        Headroom.Count room = headroom.count(count);
        return room.exact() && room.pods() >= count;
    }

    private boolean isAnonymous(Pod pod) {
        return !admitted.workload().isBarePod()
                && pod.name().equals(admitted.pod().name());
    }

    private Pod nextReplica() {
        return admitted.areReplicasAlike() ? admitted.pod() : admitted.replica(serial++);
    }

    private void rebuildFilters(Pod replica) {
        FilterChain own = simulation.filters(replica);
        own.volumes().binder().inherit(chain.volumes().binder());
        own.devices().inherit(chain.devices());
        chain = own;
        headroom = new Headroom(own);
        picker = new NodePicker(own);
        preemption = new Preemption(own, simulation, deadline);
    }

    /** Places up to {@code most} copies on one node. An autoscaler sees all the {@code pending} pods at once. */
    private int place(Pod replica, long most, long pending) {
        int copies = schedule(replica, null, most);
        NodeSupply nodes = supply;
        if (copies > 0 || nodes == null || chain.refusal() != null) {
            return copies;
        }
        NodeSet old = view.nodes().all();
        List<NodeSupply.NewNode> added = nodes.nodesFor(this, pending);
        if (added.isEmpty()) {
            return 0;
        }
        addNodes(added);
        copies = schedule(replica, null, 1);
        if (copies == 0) {
            nodes.rejected(chain.everyRejection(view.nodes().all().minus(old)));
            supply = null;
        }
        return copies;
    }

    private void addNodes(List<NodeSupply.NewNode> added) {
        // Indexing drivers and devices again is slow, and most pods use neither.
        if (!admitted.pod().spec().volumes().isEmpty() || chain.devices().isActive()) {
            ViewEditor editor = view.edit();
            added.forEach(node -> node.copy().registerDrivers(view, List.of(), editor));
            view = view.isIdle() ? editor.build().idle() : editor.build();
        }
        view = view.withNodes(added.stream().map(node -> node.copy().node()).toList());
        simulation = simulation.grownTo(view);
        gone = simulation.removed();
        for (NodeSupply.NewNode node : added) {
            String name = node.copy().node().name();
            node.pods()
                    .forEach(pod -> simulation.add(
                            pod.named(pod.name() + "-" + name), view.nodes().number(name), 1));
        }
        rebuildFilters(admitted.pod());
    }

    /** @param only the one node that a DaemonSet pod may use */
    private int schedule(Pod replica, @Nullable NodeSet only, long most) {
        deadline.check();
        prepare(replica);
        if (chain.refusal() != null) {
            return 0;
        }
        int node = only == null ? picker.pick() : only.first();
        int copies = 1;
        if (node >= 0 && (only == null || chain.admits(node))) {
            copies = (int) Math.min(most, headroom.room(node));
        } else {
            Preemption.Eviction eviction = preemption.find(only == null ? chain.eligible() : only);
            if (eviction == null) {
                return 0;
            }
            node = eviction.node();
            evict(eviction);
        }
        chain.volumes().bind(node);
        Pod bound = replica;
        if (chain.devices().isActive()) {
            // Its ResourceClaims are reserved by pod name, so the name must be unique.
            bound = isAnonymous(replica)
                    ? replica.named(replica.name() + "." + simulation.changes().size())
                    : replica;
            chain.devices().bind(bound, node);
        }
        move(bound, node, copies);
        return copies;
    }

    /** A victim's controller recreates it, so its quota stays in use. */
    private void evict(Preemption.Eviction eviction) {
        for (Pod victim : eviction.victims()) {
            gone.add(victim);
            victims.add(victim);
            chain.devices().release(victim);
            move(victim, eviction.node(), -1);
            ownByNode.merge(eviction.node(), 1, Integer::sum);
        }
    }

    private void move(Pod pod, int node, int copies) {
        if (node >= 0) {
            simulation.change(chain, pod, node, copies);
            ownByNode.merge(node, copies, Integer::sum);
            if (copies < 0) {
                picker.reopen();
            }
        }
    }
}
