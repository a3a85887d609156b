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

/** An immutable snapshot of a cluster. Reading it takes no lock and does no I/O. */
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
            QueueIndex queues,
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
                        QueueIndex.EMPTY,
                        SeenAdditions.NONE,
                        new NodeBoundPods(Map::of, ObjectStore.EMPTY, () -> table),
                        HashTreePSet.empty()),
                false);
    }

    /** Starts the next view. This one stays as it is. */
    public ViewEditor edit() {
        return new ViewEditor(parts);
    }

    /** A short-lived view with some nodes changed or added. Its cost depends on those nodes, not the cluster size. */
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
                        parts.queues,
                        parts.additions,
                        new NodeBoundPods(parts.nodeBoundPods, nodesAndPools.healed, nodes),
                        parts.shortOfPods),
                isIdle);
    }

    /** The idle view: this cluster without pods, cordons or temporary taints. Nodes keep their numbers. */
    public ClusterView idle() {
        return new ClusterView(parts, true);
    }

    public boolean isIdle() {
        return isIdle;
    }

    /** Builds the lazy indexes now, so that the first admission review does not pay for them. */
    public ClusterView warm() {
        parts.nodesAndPools.idle.get();
        parts.nodeBoundPods.warm();
        parts.storage.get();
        parts.devices.warm();
        parts.queues.cohorts();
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

    /** The unreadable objects that can affect a namespace's workloads: its own, and the cluster-scoped ones. */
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

    /** The objects that suggest that nodes of any kind may be added, so that nothing about nodes can be proved. */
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

    /** The free resources that a pod sees. On the idle view, only DaemonSet and static pods take any. */
    public Occupancy occupancyFor(Pod pod) {
        return isIdle ? parts.nodeBoundPods.against(pod) : parts.occupancy;
    }

    /** On the idle view only DaemonSet and static pods count; none if the new pod is one, as it may replace them. */
    public List<Pod> holdingPort(int port, Pod newPod) {
        List<Pod> holders = parts.pods.holdingPort(port);
        return !isIdle
                ? holders
                : holders.stream()
                        .filter(pod -> !newPod.belongsToItsNode() && parts.nodeBoundPods.staysBeside(pod, newPod))
                        .toList();
    }

    /** The controllers that are short of pods, although the scheduler has rejected none of their pods. */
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

    public QueueIndex queues() {
        return parts.queues;
    }

    /** The DeviceClass that provides an extended resource on the nodes that do not advertise it. */
    public @Nullable DeviceClass classFor(String resource) {
        return resource.indexOf('/') > 0 && has(Behaviour.CLASSES_ANSWER_FOR_RESOURCES)
                ? parts.devices.inventory().classFor(resource)
                : null;
    }

    public List<Pool> pools() {
        return parts.nodesAndPools.pools.list();
    }

    /** Whether this is a cloud cluster that is assumed not to grow only because no autoscaler was found. */
    public boolean isAssumedFixed() {
        return platform().isCloud() && !parts.nodesAndPools.pools.isAccountedFor();
    }

    public KnownLabels knownLabels() {
        return parts.nodesAndPools.knownLabels.get();
    }

    public Platform platform() {
        return parts.nodesAndPools.platform;
    }

    /** Whether the taint is temporary, that is, removed automatically. */
    public boolean passes(Taint taint) {
        return parts.nodesAndPools.healthyNodes.passes(taint);
    }

    public PodAdditions additionsSeenIn(String namespace) {
        return parts.additions.in(namespace);
    }

    /** The containers that were injected into running pods with the same injection settings as this template. */
    public InjectedContainers injectedInto(String namespace, InjectionSwitches template) {
        return !parts.additions.showsInjections()
                ? InjectedContainers.NONE
                : parts.additions.injectedUnder(
                        template.within(namespace(namespace).switches()),
                        namespace,
                        other -> namespace(other).switches());
    }

    /** What admission added to running pods in this namespace, or in so many that the cause may be cluster-wide. */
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

    /** The objects of all namespaces, sorted by namespace and name. */
    public <T extends ClusterObject> List<T> list(Kind kind, Class<T> type) {
        return store(kind).list(kind, type);
    }

    /** The objects whose names start with the prefix. The cost depends on the matches, not on the namespace's size. */
    public <T extends ClusterObject> List<T> startingWith(Kind kind, String namespace, String prefix, Class<T> type) {
        return store(kind).startingWith(kind, namespace, prefix, type);
    }

    public int count(Kind kind) {
        return store(kind).count(kind);
    }

    public int podCount() {
        return count(Kind.POD);
    }

    /** Goes through every pod, which is too slow for an admission review. */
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

    /** The kinds of the custom workloads in this view, sorted. */
    public List<Kind> operatedKinds() {
        return parts.store.operatedKinds();
    }

    /** A stored pod is returned as a workload too. */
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

    /** For a namespace that is not in the view, returns one with only a name. */
    public Namespace namespace(String name) {
        Namespace namespace = find(ObjectKey.of(Kind.NAMESPACE, name), Namespace.class);
        return namespace != null ? namespace : Namespace.plain(name);
    }

    private ObjectStore store(Kind kind) {
        return isIdle && kind.equals(Kind.POD) ? ObjectStore.EMPTY : parts.store;
    }
}
