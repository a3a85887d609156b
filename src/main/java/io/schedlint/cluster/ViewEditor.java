package io.schedlint.cluster;

import io.schedlint.cluster.autoscaling.Provisioner;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.cluster.nodes.NodeLoad;
import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.cluster.nodes.Occupancy;
import io.schedlint.model.Behaviour;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Effort;
import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.Lazy;
import io.schedlint.model.Moment;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.Node;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.queue.QueuedWorkload;
import io.schedlint.model.storage.PersistentVolume;
import io.schedlint.model.workload.Workload;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.PSet;

/**
 * Collects changes to a view, on one thread, and builds the next view from them. The cost depends on the changes and
 * not on the cluster's size, except that a changed node causes the node table to be rebuilt.
 */
public final class ViewEditor {

    private final ClusterView.Parts base;
    private final PodIndex.Draft pods;
    private final Grouping<Owner, ClusterObject>.Draft owned;
    private final QueueIndex.Draft queues;
    private final Set<Kind> unreadable = new TreeSet<>();
    private final Set<Kind> changedKinds = new HashSet<>();
    private final Set<ObjectKey> changedWorkloads = new HashSet<>();
    private ObjectStore store;
    private ObjectStore unreadableObjects;
    private VolumeIndex volumes;
    private Moment moment;
    private @Nullable KubernetesVersion serverVersion;

    ViewEditor(ClusterView.Parts base) {
        this.base = base;
        store = base.store();
        unreadableObjects = base.facts().unreadableObjects();
        volumes = base.volumes();
        pods = base.pods().edit();
        owned = base.owned().edit();
        queues = base.queues().edit();
        unreadable.addAll(base.facts().unreadable());
        moment = base.facts().moment();
        serverVersion = base.facts().serverVersion();
    }

    /** Adds or replaces. A pod is stored as a {@link Pod}, never as a workload. */
    public ViewEditor put(ClusterObject object) {
        if (object instanceof UnreadableObject unread) {
            markUnreadable(unread.key(), unread);
            return replace(unread.key(), unread.remainder());
        }
        markUnreadable(object.key(), null);
        if (object instanceof Workload workload && PastRevision.suits(workload)) {
            List<ClusterObject> siblings =
                    owned.current(workload.namespace(), Objects.requireNonNull(workload.owner()));
            return replace(object.key(), PastRevision.of(workload, siblings));
        }
        // Applying a manifest leaves the status as it is.
        if (object instanceof ClusterQueue applied
                && applied.status() == null
                && store.get(object.key()) instanceof ClusterQueue stored) {
            return replace(object.key(), applied.withStatus(stored.status()));
        }
        return replace(object.key(), object);
    }

    public ViewEditor remove(ObjectKey key) {
        markUnreadable(key, null);
        return replace(key, null);
    }

    /** A new set with the keys of the objects that are known to exist, readable or not. */
    public Set<ObjectKey> keys(Kind kind) {
        Set<ObjectKey> keys = store.keys(kind);
        unreadableObjects.keys(kind).stream()
                .filter(key -> !key.name().isEmpty())
                .forEach(keys::add);
        return keys;
    }

    List<ObjectKey> keysIn(String namespace) {
        return Stream.of(store, unreadableObjects)
                .flatMap(objects -> objects.allIn(namespace, ClusterObject.class).stream())
                .map(ClusterObject::key)
                .toList();
    }

    /** The object as it is stored, which may be packed or a placeholder. */
    @Nullable
    ClusterObject held(ObjectKey key) {
        ClusterObject unread = unreadableObjects.stored(key);
        return unread != null ? unread : store.stored(key);
    }

    List<UnreadableObject> unreadableObjects(Kind kind) {
        return unreadableObjects.list(kind, UnreadableObject.class);
    }

    public ViewEditor readable(Kind kind, boolean isReadable) {
        if (isReadable ? unreadable.remove(kind) : unreadable.add(kind)) {
            changedKinds.add(kind);
        }
        return this;
    }

    public ViewEditor at(Moment when) {
        moment = when;
        return this;
    }

    public ViewEditor servedBy(KubernetesVersion version) {
        serverVersion = version;
        return this;
    }

    /** For further changes, edit the view that this returns. */
    public ClusterView build() {
        ObjectStore objects = store;
        PodIndex podIndex = pods.build();
        Map<String, NodeLoad> changedLoads = new HashMap<>();
        pods.nodes.forEachTouched((unused, node) -> changedLoads.put(node, NodeLoad.of(podIndex.onNode(node))));
        PMap<String, NodeLoad> loads = base.loads();
        for (Map.Entry<String, NodeLoad> load : changedLoads.entrySet()) {
            loads = load.getValue().pods().isEmpty()
                    ? loads.minus(load.getKey())
                    : loads.plus(load.getKey(), load.getValue());
        }
        boolean nodesChanged = changedKinds.contains(Kind.NODE);
        NodeTable table = nodesChanged ? NodeTable.of(objects.list(Kind.NODE, Node.class)) : base.nodesAndPools().table;
        ClusterFacts facts = new ClusterFacts(
                moment, serverVersion, Collections.unmodifiableSet(new TreeSet<>(unreadable)), unreadableObjects);
        List<Provisioner.Running> running = podIndex.provisioners();
        boolean nodesAndPoolsValid =
                !changed(NodesAndPools.SOURCES) && base.nodesAndPools().holdsFor(facts, running);
        NodesAndPools nodesAndPools = nodesAndPoolsValid
                ? base.nodesAndPools()
                : new NodesAndPools(table, objects.only(NodesAndPools.SOURCES), base.settings(), facts, running);
        Grouping<Owner, ClusterObject> children = owned.build();
        SeenAdditions additions = observeAdditions(podIndex);
        return new ClusterView(
                new ClusterView.Parts(
                        base.settings(),
                        objects,
                        facts,
                        nodesAndPools,
                        podIndex,
                        loads,
                        nodesChanged
                                ? Occupancy.empty(table).with(loads)
                                : base.occupancy().with(changedLoads),
                        children,
                        changed(StorageIndex.SOURCES) ? indexStorage(objects) : base.storage(),
                        volumes,
                        indexDevices(objects, nodesAndPools),
                        queues.build(objects, changed(Cohorts.SOURCES)),
                        additions,
                        nodesAndPoolsValid && !pods.daemons.isTouched()
                                ? base.nodeBoundPods()
                                : new NodeBoundPods(
                                        podIndex.nodeBoundPods(),
                                        objects.only(NodesAndPools.SOURCES),
                                        nodesAndPools.healed),
                        shortOfPods(podIndex, children)),
                false);
    }

    private static Lazy<StorageIndex> indexStorage(ObjectStore objects) {
        ObjectStore sources = objects.only(StorageIndex.SOURCES);
        return new Lazy<>(() -> new StorageIndex(sources));
    }

    private DeviceIndex indexDevices(ObjectStore objects, NodesAndPools nodesAndPools) {
        boolean rulesApply = nodesAndPools.behaviours.contains(Behaviour.RULES_TAINT_DEVICES);
        if (rulesApply != base.nodesAndPools().behaviours.contains(Behaviour.RULES_TAINT_DEVICES)
                && objects.count(Kind.DEVICE_TAINT_RULE) > 0) {
            changedKinds.add(Kind.DEVICE_TAINT_RULE);
        }
        return changed(DeviceIndex.KINDS)
                ? base.devices().after(changedKinds, objects.only(DeviceIndex.KINDS), rulesApply)
                : base.devices();
    }

    /** The placeholder owner under which workloads without an owner are indexed. */
    static Owner nobody(Kind kind) {
        return new Owner(kind.title(), "");
    }

    private boolean changed(Set<Kind> kinds) {
        return !Collections.disjoint(changedKinds, kinds);
    }

    private void markUnreadable(ObjectKey key, @Nullable UnreadableObject object) {
        if ((object != null || !unreadableObjects.isEmpty())
                && !Objects.equals(unreadableObjects.stored(key), object)) {
            unreadableObjects = unreadableObjects.with(key, object);
            changedKinds.add(key.kind());
        }
    }

    private ViewEditor replace(ObjectKey key, @Nullable ClusterObject object) {
        Effort.spend(32);
        ClusterObject previous = store.stored(key);
        if (!Objects.equals(previous, object)) {
            store = store.with(key, object);
            changedKinds.add(key.kind());
            index(previous, false);
            index(object, true);
        }
        return this;
    }

    private void index(@Nullable ClusterObject object, boolean add) {
        if (object instanceof Pod pod) {
            pods.change(pod, add);
        } else if (object instanceof PersistentVolume volume) {
            volumes = volumes.change(volume, add);
        } else if (object instanceof LocalQueue queue) {
            queues.change(queue, add);
        } else if (object instanceof QueuedWorkload queued) {
            queues.change(queued, add);
        } else if (object instanceof PastRevision past) {
            noteOwner(past.key().namespace(), past.owner());
            owned.change(past.key().namespace(), past.owner(), past, add);
        } else if (object instanceof Workload workload) {
            changedWorkloads.add(workload.key());
            noteOwner(workload.namespace(), workload.owner());
            owned.change(
                    workload.namespace(),
                    Objects.requireNonNullElse(workload.owner(), nobody(workload.kind())),
                    workload,
                    add);
        }
    }

    private void noteOwner(String namespace, @Nullable Owner owner) {
        Workload controller = owner == null ? null : store.controller(namespace, owner);
        if (controller != null) {
            changedWorkloads.add(controller.key());
        }
    }

    private SeenAdditions observeAdditions(PodIndex podIndex) {
        pods.owners.forEachTouched(this::noteOwner);
        SeenAdditions additions = base.additions();
        for (ObjectKey key : changedWorkloads) {
            SeenAdditions.Seen seen = store.get(key) instanceof Workload workload
                    ? SeenAdditions.observe(workload, podIndex.ownedBy(key.namespace(), workload.asOwner()), store)
                    : SeenAdditions.Seen.NOTHING;
            additions = additions.with(key, seen);
        }
        return additions;
    }

    private PSet<ObjectKey> shortOfPods(PodIndex podIndex, Grouping<Owner, ClusterObject> children) {
        PSet<ObjectKey> keys = base.shortOfPods();
        for (ObjectKey key : changedWorkloads) {
            boolean isShort = store.get(key) instanceof Workload workload
                    && children.get(key.namespace(), workload.asOwner()).isEmpty()
                    && workload.awaits(podIndex.ownedBy(key.namespace(), workload.asOwner())) > 0;
            keys = isShort ? keys.plus(key) : keys.minus(key);
        }
        return keys;
    }
}
