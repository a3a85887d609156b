package io.schedlint.advice.release;

import io.schedlint.cluster.ClusterView;
import io.schedlint.engine.kinds.WorkloadKinds;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.workload.Hook;
import io.schedlint.model.workload.Hook.Phase;
import io.schedlint.model.workload.Installer;
import io.schedlint.model.workload.Workload;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The order in which Helm, Flux and Argo CD apply the objects of the input, and what they wait for in between. */
final class ApplyOrder {
    private final Map<ObjectKey, Hook> hooks;
    private final Set<ObjectKey> installed = new HashSet<>();

    ApplyOrder(ClusterView cluster, List<Workload> workloads, Map<ObjectKey, Hook> hooks) {
        this.hooks = hooks;
        for (Workload workload : workloads) {
            Hook hook = hook(workload.key());
            if (!hook.isHook() && cluster.workload(workload.key()) != null) {
                installed.add(hook.installer().key());
            }
        }
    }

    Hook hook(ObjectKey key) {
        return hooks.getOrDefault(key, Hook.NONE);
    }

    /** Whether Helm would upgrade the object's release. That is so if one of its workloads is in the cluster. */
    boolean isUpgrade(ObjectKey key) {
        return installed.contains(hook(key).installer().key());
    }

    /** The first phase in which the object is applied. */
    Phase phase(ObjectKey key) {
        return first(phases(key));
    }

    static Phase first(Set<Phase> phases) {
        return phases.isEmpty() ? Phase.APART : Collections.min(phases);
    }

    private Set<Phase> phases(ObjectKey key) {
        return isUpgrade(key) ? hook(key).onUpgrade() : hook(key).onInstall();
    }

    /** Sorts each object after those that it waits for. */
    Comparator<ObjectKey> comparator() {
        return Comparator.comparingInt(
                        (ObjectKey key) -> hook(key).installer().after().size())
                .thenComparing(this::phase)
                .thenComparingInt(key -> hook(key).weight());
    }

    /** Whether the tool applies the second object only after the first has finished or become healthy. */
    boolean precedes(ObjectKey first, ObjectKey second) {
        return precedes(first, second, phase(second));
    }

    private boolean precedes(ObjectKey first, ObjectKey second, Phase secondPhase) {
        Hook one = hook(first);
        Hook other = hook(second);
        if (phase(first) == Phase.APART) {
            return false;
        }
        if (!one.installer().key().equals(other.installer().key())) {
            Set<ObjectKey> awaited = other.installer().after();
            return awaited.contains(first) || awaited.contains(one.installer().key());
        }
        int order = phase(first) == secondPhase
                ? Integer.compare(one.weight(), other.weight())
                : phase(first).compareTo(secondPhase);
        // Helm runs the hooks of one weight by name. Argo CD applies all of a wave at once.
        boolean goesByName = order == 0 && one.isHook() && one.installer().tool() == Installer.Tool.HELM;
        return one.isAwaited() && (goesByName ? first.name().compareTo(second.name()) : order) < 0;
    }

    /** Whether Helm has created the object as a hook, and deleted it again, by the time that it creates the workload. */
    boolean isDeletedBefore(ObjectKey object, ObjectKey workload) {
        return hook(object).isDeletedOnSuccess()
                && !phases(object).contains(phase(workload))
                && phase(object).compareTo(phase(workload)) < 0;
    }

    /** Whether the input's version of the object is not in the cluster while the workload's pods are created. */
    boolean isAbsent(ObjectKey object, Workload workload) {
        ObjectKey key = workload.key();
        return phases(object).stream()
                .allMatch(phase -> (hook(object).isDeletedOnSuccess() && phase != phase(key))
                        || (WorkloadKinds.of(workload).startsAtOnce() && precedes(key, object, phase)));
    }
}
