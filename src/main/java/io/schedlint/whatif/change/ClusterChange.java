package io.schedlint.whatif.change;

import io.schedlint.advice.release.SupportingObjects;
import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.Solver;
import io.schedlint.engine.Submission;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.engine.simulation.Deadline;
import io.schedlint.model.ClusterObject;
import io.schedlint.model.Kind;
import io.schedlint.model.Lazy;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.KarpenterPool;
import io.schedlint.model.node.Node;
import io.schedlint.model.policy.Namespace;
import io.schedlint.model.policy.ServiceAccount;
import io.schedlint.model.queue.ClusterQueue;
import io.schedlint.model.queue.Kueue;
import io.schedlint.model.queue.LocalQueue;
import io.schedlint.model.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects that are applied and deleted together, and the cluster as they leave it once its controllers have acted. */
public final class ClusterChange {
    /** An object of these kinds concerns only the pods of its own namespace. Any other may concern every pod. */
    private static final Set<Kind> WITHIN_A_NAMESPACE = Set.of(
            Kind.NAMESPACE,
            Kind.RESOURCE_QUOTA,
            Kind.LIMIT_RANGE,
            Kind.SERVICE_ACCOUNT,
            Kind.PERSISTENT_VOLUME_CLAIM,
            Kind.RESOURCE_CLAIM,
            Kind.RESOURCE_CLAIM_TEMPLATE,
            Kind.POD_DISRUPTION_BUDGET,
            Kind.POD_AUTOSCALER,
            Kind.SCALED_OBJECT,
            Kueue.LOCAL_QUEUE);

    /** An object whose new version, or whose deletion, may harm other workloads. */
    public record Trigger(ObjectKey key, boolean isDeleted) {
        /** The only namespace whose pods it concerns; null if it may concern all. */
        public @Nullable String namespace() {
            if (!WITHIN_A_NAMESPACE.contains(key.kind())) {
                return null;
            }
            return key.kind().equals(Kind.NAMESPACE) ? key.name() : key.namespace();
        }

        /** The namespaces whose pods it concerns; null for all. Only a namespace with a LocalQueue depends on Kueue. */
        @Nullable
        List<String> namespaces(ClusterView view) {
            if (namespace() != null) {
                return List.of(namespace());
            }
            return !Kueue.KINDS.contains(key.kind())
                    ? null
                    : view.list(Kueue.LOCAL_QUEUE, LocalQueue.class).stream()
                            .map(queue -> queue.key().namespace())
                            .toList();
        }

        boolean reaches(String other) {
            return namespace() == null || other.equals(namespace());
        }
    }

    private final ClusterView before;
    private final Map<ObjectKey, ClusterObject> applied = new LinkedHashMap<>();
    private final Set<ObjectKey> deleted;
    private final List<Trigger> triggers = new ArrayList<>();
    private final Deadline deadline;
    private final Lazy<ClusterView> after = new Lazy<>(this::apply);
    private final Map<Trigger, ClusterView> afterOnly = new HashMap<>();

    ClusterChange(ClusterView before, List<ClusterObject> objects, Set<ObjectKey> deleted, Deadline deadline) {
        this.before = before;
        this.deleted = deleted;
        this.deadline = deadline;
        // The manifest of a Node that exists only adds labels or taints to it, and lacks everything else.
        objects.stream()
                .filter(object -> before.find(object.key(), Node.class) == null)
                .forEach(object -> applied.put(object.key(), object));
        applied.values().stream()
                .filter(this::isTrigger)
                .forEach(object -> triggers.add(new Trigger(object.key(), false)));
        deleted.stream()
                .filter(key -> before.find(key, ClusterObject.class) != null)
                .sorted(Comparator.comparing(ObjectKey::kind)
                        .thenComparing(ObjectKey::namespace)
                        .thenComparing(ObjectKey::name))
                .forEach(key -> triggers.add(new Trigger(key, true)));
    }

    private boolean isTrigger(ClusterObject object) {
        ClusterObject stored = before.find(object.key(), ClusterObject.class);
        if (object instanceof Workload workload) {
            return PodReplacement.staysOnItsNodes(workload)
                    && (!(stored instanceof Workload old)
                            || (Submission.ofFile(workload, old).startsRollout()
                                    && !workload.template()
                                            .spec()
                                            .equals(old.template().spec())));
        }
        if (object instanceof KarpenterPool pool) {
            return stored instanceof KarpenterPool old && NodeDrift.mayTakeAway(old, pool);
        }
        return !object.equals(stored instanceof ClusterQueue queue ? queue.withStatus(null) : stored);
    }

    /** The cluster without the objects, and without the pods of the workloads among them. */
    public static ClusterView without(ClusterView cluster, Set<ObjectKey> deleted) {
        ClusterView view = cluster;
        for (ObjectKey key : deleted) {
            Workload workload = view.workload(key);
            Namespace namespace = view.find(key, Namespace.class);
            if (workload != null) {
                view = PodReplacement.deleted(view, workload);
            } else if (namespace != null) {
                view = view.edit().put(namespace.beingDeleted()).build();
            } else if (view.find(key, ServiceAccount.class) != null) {
                // A view without any ServiceAccount is taken for one that did not read them. "default" always exists.
                ServiceAccount usual = new ServiceAccount(new ObjectKey(key.kind(), key.namespace(), "default"));
                view = view.edit().remove(key).put(usual).build();
            } else {
                view = view.edit().remove(key).build();
            }
        }
        return view;
    }

    ClusterView before() {
        return before;
    }

    ClusterView after() {
        return after.get();
    }

    /** Empty if nothing that runs can get worse. */
    List<Trigger> triggers() {
        return triggers;
    }

    /** Whether the change itself applies or deletes the object. */
    boolean includes(ObjectKey key) {
        return applied.containsKey(key) || deleted.contains(key);
    }

    /** The cluster with only this part of the change made, which shows whether that part is to blame. */
    ClusterView afterOnly(Trigger trigger) {
        return afterOnly.computeIfAbsent(
                trigger,
                unused -> (trigger.isDeleted()
                                ? new ClusterChange(before, List.of(), Set.of(trigger.key()), deadline)
                                : new ClusterChange(
                                        before,
                                        List.of(Objects.requireNonNull(applied.get(trigger.key()))),
                                        Set.of(),
                                        deadline))
                        .after());
    }

    private ClusterView apply() {
        ClusterView view = SupportingObjects.applied(
                without(before, deleted),
                applied.values().stream()
                        .filter(object -> !(object instanceof Workload))
                        .toList());
        for (Trigger trigger : triggers) {
            if (before.find(trigger.key(), ClusterObject.class) instanceof KarpenterPool stored) {
                // A manifest with a variable in it cannot be read, and then it is not known which nodes drift.
                KarpenterPool changed = applied.get(stored.key()) instanceof KarpenterPool pool ? pool : null;
                view = changed != null || trigger.isDeleted() ? NodeDrift.after(view, stored, changed) : view;
            }
        }
        for (Trigger trigger : triggers) {
            if (applied.get(trigger.key()) instanceof Workload daemonSet) {
                view = PodReplacement.rolledOut(view, daemonSet, deadline);
            }
        }
        return withUpdates(view);
    }

    /** A workload that shrinks in the same change frees quota and room for the others. */
    private ClusterView withUpdates(ClusterView start) {
        ClusterView view = start;
        for (ClusterObject object : applied.values()) {
            if (object instanceof Workload workload
                    && before.find(workload.key(), ClusterObject.class) instanceof Workload stored
                    && !PodReplacement.staysOnItsNodes(workload)
                    && WorkloadKinds.of(workload).startsAtOnce()) {
                for (Submission update : Submission.update(workload, stored).bySet()) {
                    view = updated(view, update);
                }
            }
        }
        return view;
    }

    private ClusterView updated(ClusterView view, Submission update) {
        Workload stored = update.previous();
        if (stored == null) {
            return view;
        }
        boolean shrinks = update.replicas() < Submission.restart(stored).replicas()
                && !(stored.hasScale() && view.scalerOf(stored) != null);
        Solver solver = new Solver(shrinks ? PodReplacement.scaledDown(view, update) : view);
        if (update.startsRollout()) {
            solver.place(update, deadline);
        }
        return solver.view();
    }
}
