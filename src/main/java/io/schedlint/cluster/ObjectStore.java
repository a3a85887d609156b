package io.schedlint.cluster;

import io.schedlint.cluster.autoscaling.PoolSources;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Effort;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/** Every object by kind, namespace and name, in sorted maps that share structure with their earlier versions. */
final class ObjectStore implements PoolSources {
    static final ObjectStore EMPTY = new ObjectStore(HashTreePMap.empty());

    private final PMap<Kind, TreePMap<String, TreePMap<String, ClusterObject>>> kinds;

    private ObjectStore(PMap<Kind, TreePMap<String, TreePMap<String, ClusterObject>>> kinds) {
        this.kinds = kinds;
    }

    @Override
    public @Nullable ClusterObject get(ObjectKey key) {
        return PastRevision.unpacked(stored(key));
    }

    /** The object as it is stored, which may be a packed {@link PastRevision}. */
    @Nullable
    ClusterObject stored(ObjectKey key) {
        Effort.spend(4);
        return in(key.kind(), key.namespace()).get(key.name());
    }

    /** In the order of their names. */
    <T extends ClusterObject> List<T> list(Kind kind, String namespace, Class<T> type) {
        TreePMap<String, ClusterObject> objects = in(kind, namespace);
        return objects.isEmpty() ? List.of() : listOf(List.of(objects), type);
    }

    <T extends ClusterObject> List<T> startingWith(Kind kind, String namespace, String prefix, Class<T> type) {
        return listOf(List.of(in(kind, namespace).subMap(prefix, prefix + Character.MAX_VALUE)), type);
    }

    @Override
    public <T extends ClusterObject> List<T> list(Kind kind, Class<T> type) {
        return listOf(of(kind).values(), type);
    }

    /** A past revision is unpacked only when it is looked at: all of them at once might not fit in the heap. */
    private static <T> List<T> listOf(Collection<TreePMap<String, ClusterObject>> maps, Class<T> type) {
        List<ClusterObject> stored = new ArrayList<>();
        maps.forEach(objects -> stored.addAll(objects.values()));
        Effort.spend(stored.size());
        return PastRevision.unpacking(stored, type);
    }

    <T extends ClusterObject> List<T> all(Class<T> type) {
        return kinds.keySet().stream()
                .sorted()
                .flatMap(kind -> list(kind, type).stream())
                .toList();
    }

    <T extends ClusterObject> List<T> allIn(String namespace, Class<T> type) {
        return kinds.keySet().stream()
                .sorted()
                .flatMap(kind -> list(kind, namespace, type).stream())
                .toList();
    }

    boolean isEmpty() {
        return kinds.isEmpty();
    }

    /** The kinds of the custom workloads in this store, sorted. */
    List<Kind> operatedKinds() {
        return kinds.keySet().stream()
                .filter(kind -> of(kind).firstEntry().getValue().firstEntry().getValue() instanceof Workload first
                        && first.operated() != null)
                .sorted()
                .toList();
    }

    Set<ObjectKey> keys(Kind kind) {
        Set<ObjectKey> keys = new HashSet<>();
        of(kind).forEach((namespace, objects) ->
                objects.keySet().forEach(name -> keys.add(new ObjectKey(kind, namespace, name))));
        return keys;
    }

    /** The stored workload that an owner reference names. */
    @Nullable
    Workload controller(String namespace, Owner owner) {
        for (Kind kind : kinds.keySet()) {
            if (owner.kind().startsWith(kind.title())
                    && PastRevision.unpacked(in(kind, namespace).get(owner.name())) instanceof Workload workload
                    && workload.asOwner().equals(owner)) {
                return workload;
            }
        }
        return null;
    }

    int count(Kind kind) {
        return of(kind).values().stream().mapToInt(Map::size).sum();
    }

    /** @param object null removes it */
    ObjectStore with(ObjectKey key, @Nullable ClusterObject object) {
        TreePMap<String, ClusterObject> before = in(key.kind(), key.namespace());
        TreePMap<String, ClusterObject> after =
                object == null ? before.minus(key.name()) : before.plus(key.name(), object);
        TreePMap<String, TreePMap<String, ClusterObject>> namespaces = of(key.kind());
        return with(
                key.kind(),
                after.isEmpty() ? namespaces.minus(key.namespace()) : namespaces.plus(key.namespace(), after));
    }

    /** A store with only these kinds, for data that outlives its view and must not keep the other objects alive. */
    ObjectStore only(Set<Kind> wanted) {
        return new ObjectStore(kinds.minusAll(
                kinds.keySet().stream().filter(kind -> !wanted.contains(kind)).toList()));
    }

    private ObjectStore with(Kind kind, TreePMap<String, TreePMap<String, ClusterObject>> namespaces) {
        return new ObjectStore(namespaces.isEmpty() ? kinds.minus(kind) : kinds.plus(kind, namespaces));
    }

    private TreePMap<String, TreePMap<String, ClusterObject>> of(Kind kind) {
        return Objects.requireNonNullElse(kinds.get(kind), TreePMap.empty());
    }

    private TreePMap<String, ClusterObject> in(Kind kind, String namespace) {
        return Objects.requireNonNullElse(of(kind).get(namespace), TreePMap.empty());
    }
}
