package io.schedlint.workloads;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.engine.kinds.OwnPods;
import io.schedlint.engine.kinds.Owners;
import io.schedlint.engine.kinds.schema.KindSchemas;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.workload.Strategy;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the top-level workloads of a view. Mirror pods and objects that are being deleted are left out. */
public final class TopLevelWorkloads {

    private static final List<Kind> CONTROLLERS = KindSchemas.CONTROLLERS.stream()
            .map(schema -> schema.names().kind())
            .toList();

    private final ClusterView view;
    private final Map<String, Map<Owner, List<Workload>>> replicaSetsByNamespace = new HashMap<>();

    private final Map<String, Map<ObjectKey, List<Workload>>> madeByNamespace = new HashMap<>();
    private final List<Kind> operatedKinds;

    public TopLevelWorkloads(ClusterView view) {
        this.view = view;
        operatedKinds = view.operatedKinds();
    }

    /**
     * In a snapshot without ReplicaSets, every Deployment would seem to have no pods. This method rebuilds the
     * ReplicaSets from the pods' owner references.
     */
    public static ClusterView withReplicaSets(ClusterView view) {
        if (view.count(Kind.REPLICA_SET) > 0 || view.count(Kind.DEPLOYMENT) == 0) {
            return view;
        }
        ViewEditor editor = view.edit();
        for (Pod pod : view.allPods()) {
            Owner owner = pod.owner();
            if (owner != null && owner.kind().equals(Kind.REPLICA_SET.title())) {
                String name = owner.name().substring(0, Math.max(0, owner.name().lastIndexOf('-')));
                Workload parent = view.workload(new ObjectKey(Kind.DEPLOYMENT, pod.namespace(), name));
                if (parent != null) {
                    editor.put(new Workload(
                            Kind.REPLICA_SET,
                            pod.namespace(),
                            owner.name(),
                            parent.podSets(),
                            false,
                            Strategy.NONE,
                            parent.asOwner(),
                            false,
                            Set.of(),
                            null,
                            null));
                }
            }
        }
        return editor.build();
    }

    /** Returns the workloads of known kinds, and the owners of other ReplicaSets, without iterating over all pods. */
    public List<TopLevelWorkload> controllers() {
        return controllers(kind -> view.list(kind, Workload.class));
    }

    public List<TopLevelWorkload> controllers(String namespace) {
        return controllers(kind -> view.list(kind, namespace, Workload.class));
    }

    private List<TopLevelWorkload> controllers(Function<Kind, List<Workload>> ofKind) {
        Map<WorkloadName, TopLevelWorkload> found = new TreeMap<>();
        for (Kind kind :
                Stream.concat(CONTROLLERS.stream(), operatedKinds.stream()).toList()) {
            for (Workload workload : ofKind.apply(kind)) {
                TopLevelWorkload subject = Owners.parent(view, workload) == null && resourceBehind(workload) == null
                        ? topLevel(workload)
                        : null;
                if (subject != null) {
                    found.put(subject.name(), subject);
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** Visits every top-level workload. Bare pods are wrapped one at a time, since there may be 150,000. */
    public void forEach(Consumer<TopLevelWorkload> action) {
        controllers().forEach(action);
        forEachWithoutController(view.allPods(), action);
    }

    /** Visits the bare pods among these, and the unknown controllers that own others. */
    public void forEachWithoutController(List<Pod> pods, Consumer<TopLevelWorkload> action) {
        Set<WorkloadName> seen = new HashSet<>();
        for (Pod pod : pods) {
            Owner owner = pod.owner();
            if (owner == null
                    || (view.controller(pod.namespace(), owner) == null
                            && !pod.terminating()
                            && seen.add(name(pod.namespace(), owner))
                            && resourceBehind(Workload.of(pod)) == null)) {
                TopLevelWorkload subject = of(pod);
                if (subject != null) {
                    action.accept(subject);
                }
            }
        }
    }

    public @Nullable TopLevelWorkload of(Pod pod) {
        Owner owner = pod.owner();
        if (pod.terminating() || pod.isMirror()) {
            return null;
        }
        if (owner == null) {
            return TopLevelWorkload.of(Workload.of(pod));
        }
        Workload resource = resourceBehind(Workload.of(pod));
        if (resource != null) {
            return topLevel(resource);
        }
        Workload controller = view.controller(pod.namespace(), owner);
        if (controller == null) {
            List<Workload> pods = view.pods().ownedBy(pod.namespace(), owner).stream()
                    .filter(sibling -> !sibling.terminating())
                    .sorted(Comparator.comparing(Pod::name))
                    .map(Workload::of)
                    .toList();
            return new TopLevelWorkload(name(pod.namespace(), owner), pods);
        }
        return topLevel(Owners.topLevel(view, controller));
    }

    /** The name of the top-level workload that a pod or a workload belongs to. */
    public WorkloadName topLevelNameOf(Workload part) {
        Workload top = Objects.requireNonNullElse(resourceBehind(part), Owners.topLevel(view, part));
        Owner owner = top.owner();
        boolean isPiece = top.isBarePod() || top.kind().equals(Kind.REPLICA_SET);
        return owner != null && isPiece ? name(top.namespace(), owner) : WorkloadName.of(top.key());
    }

    /** Returns null if the workload is being deleted. */
    public @Nullable TopLevelWorkload topLevel(Workload workload) {
        Owner owner = workload.owner();
        if (workload.deleting()) {
            return null;
        }
        if (workload.operated() != null) {
            return new TopLevelWorkload(WorkloadName.of(workload.key()), workload.bySet(), madeOf(workload));
        }
        if (!workload.kind().equals(Kind.REPLICA_SET) || owner == null) {
            return TopLevelWorkload.of(workload);
        }
        List<Workload> sets = replicaSetsByNamespace
                .computeIfAbsent(workload.namespace(), this::replicaSetsByOwner)
                .getOrDefault(owner, List.of(workload));
        return new TopLevelWorkload(name(workload.namespace(), owner), sets);
    }

    private List<Workload> madeOf(Workload resource) {
        Set<Workload> made = new LinkedHashSet<>(madeByNamespace
                .computeIfAbsent(resource.namespace(), this::madeIn)
                .getOrDefault(resource.key(), List.of()));
        resource.bySet().stream()
                .flatMap(set -> OwnPods.of(view, set).all().stream())
                .filter(pod -> !pod.terminating())
                .map(pod -> Owners.controllerOf(view, pod))
                .filter(Workload::isBarePod)
                .forEach(made::add);
        return List.copyOf(made);
    }

    private Map<ObjectKey, List<Workload>> madeIn(String namespace) {
        Map<ObjectKey, List<Workload>> made = new HashMap<>();
        for (Kind kind : CONTROLLERS) {
            for (Workload workload : view.list(kind, namespace, Workload.class)) {
                Workload resource =
                        Owners.parent(view, workload) == null && !workload.deleting() ? resourceBehind(workload) : null;
                if (resource != null) {
                    made.computeIfAbsent(resource.key(), unused -> new ArrayList<>())
                            .add(workload);
                }
            }
        }
        return made;
    }

    private @Nullable Workload resourceBehind(Workload made) {
        return operatedKinds.isEmpty() ? null : Owners.customResource(view, made);
    }

    private Map<Owner, List<Workload>> replicaSetsByOwner(String namespace) {
        return view.list(Kind.REPLICA_SET, namespace, Workload.class).stream()
                .filter(set -> set.owner() != null && !set.deleting())
                .collect(Collectors.groupingBy(set -> Objects.requireNonNull(set.owner())));
    }

    private static WorkloadName name(String namespace, Owner owner) {
        return new WorkloadName(owner.kind(), namespace, owner.name());
    }
}
