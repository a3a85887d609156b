package io.schedlint.cluster;

import io.schedlint.cluster.autoscaling.AutoscalerSign;
import io.schedlint.cluster.autoscaling.KnownLabels;
import io.schedlint.cluster.autoscaling.Platform;
import io.schedlint.cluster.autoscaling.Pool;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.cluster.nodes.NodeLoad;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.model.Behaviour;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.Lazy;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.device.DeviceClass;
import io.schedlint.model.node.Node;
import io.schedlint.model.node.Taint;
import io.schedlint.model.pod.InjectedContainers;
import io.schedlint.model.pod.InjectionSwitches;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/** One immutable state of a cluster. Reading it takes no lock and does no I/O. */
public final class ClusterView {
    /** What an edit carries over from one view to the next, or replaces. */
    record Parts(
            ClusterSettings settings,
            ObjectStore store,
            ClusterFacts facts,
            NodesAndPools nodesAndPools,
            PodIndex pods,
            PMap<String, NodeLoad> loads,
            Occupancy occupancy,
            Grouping<Owner, ClusterObject> owned,
            Lazy<StorageIndex> storage,
            VolumeIndex volumes,
            DeviceIndex devices,
            SeenAdditions additions,
            NodeBoundPods nodeBoundPods,
            PSet<ObjectKey> shortOfPods) {}

    private final Parts parts;
    private final boolean isIdle;

    ClusterView(Parts parts, boolean isIdle) {
        this.parts = parts;
        this.isIdle = isIdle;
    }

    public static ClusterView empty(ClusterSettings settings) {
        NodeTable table = NodeTable.of(List.of());
        return new ClusterView(
                new Parts(
                        settings,
                        ObjectStore.EMPTY,
                        ClusterFacts.NONE,
                        new NodesAndPools(table, ObjectStore.EMPTY, settings, ClusterFacts.NONE, List.of()),
                        PodIndex.EMPTY,
                        HashTreePMap.empty(),
                        Occupancy.empty(table),
                        new Grouping<>(),
                        new Lazy<>(() -> new StorageIndex(ObjectStore.EMPTY)),
                        VolumeIndex.EMPTY,
                        DeviceIndex.NONE,
                        SeenAdditions.NONE,
                        new NodeBoundPods(Map::of, ObjectStore.EMPTY, () -> table),
                        HashTreePSet.empty()),
                false);
    }

    /** Starts the next view. This one stays as it is. */
    public ViewEditor edit() {
        return new ViewEditor(parts);
    }

    /** With some nodes changed or added, at a cost that follows them and not the cluster. It is for a question or two. */
    public ClusterView withNodes(List<Node> nodes) {
        ObjectStore store = parts.store;
        for (Node node : nodes) {
            store = store.with(node.key(), node);
        }
        NodesAndPools nodesAndPools = new NodesAndPools(parts.nodesAndPools, nodes);
        return new ClusterView(
                new Parts(
                        parts.settings,
                        store,
                        parts.facts,
                        nodesAndPools,
                        parts.pods,
                        parts.loads,
                        parts.occupancy.on(nodesAndPools.table, nodes),
                        parts.owned,
                        parts.storage,
                        parts.volumes,
                        parts.devices,
                        parts.additions,
                        new NodeBoundPods(parts.nodeBoundPods, nodesAndPools.healed, nodes),
                        parts.shortOfPods),
                isIdle);
    }

    /** The same cluster idle and healthy: no pods, no cordons, no passing taints. Nodes keep their numbers. */
    public ClusterView idle() {
        return new ClusterView(parts, true);
    }

    public boolean isIdle() {
        return isIdle;
    }

    /** Works out now what would otherwise cost the first review that needs it. */
    public ClusterView warm() {
        parts.nodesAndPools.idle.get();
        parts.nodeBoundPods.warm();
        parts.storage.get();
        parts.devices.warm();
        parts.additions.widespread();
        injectedInto("", InjectionSwitches.NONE);
        return this;
    }

    public ClusterSettings settings() {
        return parts.settings;
    }

    /** The kinds that were not read, and so may have objects that this view lacks. */
    public Set<Kind> unreadable() {
        return parts.facts.unreadable();
    }

    /** The objects that exist and that this view does not hold. */
    public List<UnreadableObject> unreadableObjects() {
        return parts.facts.unreadableObjects().all(UnreadableObject.class);
    }

    /** Those that can concern the workloads of a namespace: its own, and the cluster-scoped ones. */
    public List<UnreadableObject> unreadableObjects(String namespace) {
        ObjectStore objects = parts.facts.unreadableObjects();
        return objects.isEmpty()
                ? List.of()
                : Stream.of(namespace, "")
                        .flatMap(scope -> objects.allIn(scope, UnreadableObject.class).stream())
                        .filter(object -> object.namespace().isEmpty()
                                || object.namespace().equals(namespace))
                        .toList();
    }

    /** The objects because of which any node may be added, so that nothing about nodes can be proved. */
    public List<AutoscalerSign> autoscalerSigns() {
        return parts.nodesAndPools.pools.signs();
    }

    /** No rule reads the clock, so that one view always gives one answer. */
    public Moment moment() {
        return parts.facts.moment();
    }

    public KubernetesVersion version() {
        return parts.nodesAndPools.platform.version();
    }

    public boolean has(Behaviour behaviour) {
        return parts.nodesAndPools.behaviours.contains(behaviour);
    }

    public NodeTable nodes() {
        return isIdle ? parts.nodesAndPools.healed.get() : parts.nodesAndPools.table;
    }

    public Occupancy occupancy() {
        return isIdle ? parts.nodesAndPools.idle.get() : parts.occupancy;
    }

    /** The room that a pod finds. On the idle view that is what the nodes' own pods leave. */
    public Occupancy occupancyFor(Pod pod) {
        return isIdle ? parts.nodeBoundPods.against(pod) : parts.occupancy;
    }

    /** On the idle view, the nodes' own pods; but a daemon may be the successor of the one that holds its port. */
    public List<Pod> holdingPort(int port, Pod unexpectedNode) {
        List<Pod> holders = parts.pods.holdingPort(port);
        return !isIdle
                ? holders
                : holders.stream()
                        .filter(pod -> !unexpectedNode.belongsToItsNode()
                                && parts.nodeBoundPods.staysBeside(pod, unexpectedNode))
                        .toList();
    }

    /** The controllers that lack pods, of which the scheduler has turned none down. */
    public List<Workload> shortOfPods() {
        return parts.shortOfPods.isEmpty()
                ? List.of()
                : parts.shortOfPods.stream()
                        .map(this::workload)
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** Null where nothing scales it. */
    public @Nullable Scaler scalerOf(Workload workload) {
        for (Kind kind : Scaler.KINDS) {
            for (Scaler scaler : list(kind, workload.namespace(), Scaler.class)) {
                if (scaler.target().equals(workload.key())) {
                    return scaler;
                }
            }
        }
        return null;
    }

    public PodIndex pods() {
        return isIdle ? PodIndex.EMPTY : parts.pods;
    }

    public StorageIndex storage() {
        return parts.storage.get().with(parts.volumes);
    }

    public DeviceIndex devices() {
        return parts.devices;
    }

    /** The class whose devices stand in for an extended resource, on the nodes that have none of it. */
    public @Nullable DeviceClass classFor(String resource) {
        return resource.indexOf('/') > 0 && has(Behaviour.CLASSES_ANSWER_FOR_RESOURCES)
                ? parts.devices.inventory().classFor(resource)
                : null;
    }

    public List<Pool> pools() {
        return parts.nodesAndPools.pools.list();
    }

    /** Whether it is taken not to grow only because no autoscaler was found. */
    public boolean isAssumedFixed() {
        return platform().isCloud() && !parts.nodesAndPools.pools.isAccountedFor();
    }

    public KnownLabels knownLabels() {
        return parts.nodesAndPools.knownLabels.get();
    }

    public Platform platform() {
        return parts.nodesAndPools.platform;
    }

    /** Whether something lifts the taint by itself. */
    public boolean passes(Taint taint) {
        return parts.nodesAndPools.healthyNodes.passes(taint);
    }

    public PodAdditions additionsSeenIn(String namespace) {
        return parts.additions.in(namespace);
    }

    /** The containers that running pods have been given, where they ask for them as a template does. */
    public InjectedContainers injectedInto(String namespace, InjectionSwitches template) {
        return !parts.additions.showsInjections()
                ? InjectedContainers.NONE
                : parts.additions.injectedUnder(
                        template.within(namespace(namespace).switches()),
                        namespace,
                        other -> namespace(other).switches());
    }

    /** What running pods have gained in a namespace, or in so many that a rule for the whole cluster may be the cause. */
    public PodAdditions additionsPossibleIn(String namespace) {
        return additionsSeenIn(namespace).plus(parts.additions.widespread());
    }

    public <T extends ClusterObject> @Nullable T find(ObjectKey key, Class<T> type) {
        ClusterObject object = store(key.kind()).get(key);
        return type.isInstance(object) ? type.cast(object) : null;
    }

    /** In the order of their names; the namespace of a cluster-scoped kind is empty. */
    public <T extends ClusterObject> List<T> list(Kind kind, String namespace, Class<T> type) {
        return store(kind).list(kind, namespace, type);
    }

    /** Of all namespaces, in order. */
    public <T extends ClusterObject> List<T> list(Kind kind, Class<T> type) {
        return store(kind).list(kind, type);
    }

    /** Those whose names start with the prefix, at a cost that follows them and not the namespace. */
    public <T extends ClusterObject> List<T> startingWith(Kind kind, String namespace, String prefix, Class<T> type) {
        return store(kind).startingWith(kind, namespace, prefix, type);
    }

    public int count(Kind kind) {
        return store(kind).count(kind);
    }

    public int podCount() {
        return count(Kind.POD);
    }

    /** Walks them all, which no review may. */
    public List<Pod> allPods() {
        return list(Kind.POD, Pod.class);
    }

    public List<Pod> podsIn(String namespace) {
        return list(Kind.POD, namespace, Pod.class);
    }

    /** The stored workload that an owner reference names. */
    public @Nullable Workload controller(String namespace, @Nullable Owner owner) {
        return owner == null ? null : parts.store.controller(namespace, owner);
    }

    /** Of the operators' resources that it holds, in order. */
    public List<Kind> operatedKinds() {
        return parts.store.operatedKinds();
    }

    /** A stored pod is given as a workload too. */
    public @Nullable Workload workload(ObjectKey key) {
        Pod pod = find(key, Pod.class);
        return pod != null ? Workload.of(pod) : find(key, Workload.class);
    }

    /** A Deployment's ReplicaSets, or a CronJob's Jobs. */
    public List<Workload> ownedBy(Workload owner) {
        return PastRevision.unpacking(parts.owned.get(owner.namespace(), owner.asOwner()), Workload.class);
    }

    public List<Workload> ownerless(Kind kind, String namespace) {
        return PastRevision.unpacking(parts.owned.get(namespace, ViewEditor.nobody(kind)), Workload.class);
    }

    /** One that the view does not hold has nothing but its name. */
    public Namespace namespace(String name) {
        Namespace namespace = find(ObjectKey.of(Kind.NAMESPACE, name), Namespace.class);
        return namespace != null ? namespace : Namespace.plain(name);
    }

    private ObjectStore store(Kind kind) {
        return isIdle && kind.equals(Kind.POD) ? ObjectStore.EMPTY : parts.store;
    }
}
