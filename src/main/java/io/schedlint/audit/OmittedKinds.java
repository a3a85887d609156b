package io.schedlint.audit;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.ViewEditor;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.Volume;
import io.schedlint.model.policy.PriorityClass;
import io.schedlint.model.storage.Claim;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the kinds that were left out of kubectl's output, which does not say which kinds were asked for. A pod cannot
 * get a node without the objects that it refers to, so if the file has none of their kind, it was left out.
 */
public final class OmittedKinds {
    private OmittedKinds() {}

    /** Marks the omitted kinds as unreadable, so that verdicts that depend on them are {@code unknown}. */
    public static ClusterView marked(ClusterView view) {
        Set<Kind> omitted = of(view);
        if (omitted.isEmpty()) {
            return view;
        }
        ViewEditor editor = view.edit();
        omitted.forEach(kind -> editor.readable(kind, false));
        return editor.build();
    }

    /** Returns no kinds for a live cluster or a schedlint snapshot, which record their time and what was read. */
    public static Set<Kind> of(ClusterView view) {
        Set<Kind> named = new TreeSet<>();
        if (!view.moment().isExact()) {
            view.allPods().stream().filter(Pod::isPlaced).forEach(pod -> addNamed(view, pod, named));
        }
        named.removeIf(kind -> view.count(kind) > 0 || view.unreadable().contains(kind));
        return named;
    }

    private static void addNamed(ClusterView view, Pod pod, Set<Kind> named) {
        String priority = pod.spec().priority().className();
        if (!priority.isEmpty() && !PriorityClass.BUILT_IN.containsKey(priority)) {
            named.add(Kind.PRIORITY_CLASS);
        }
        if (!pod.spec().runtimeClassName().isEmpty()) {
            named.add(Kind.RUNTIME_CLASS);
        }
        for (String name : pod.claimNames()) {
            named.add(Kind.PERSISTENT_VOLUME_CLAIM);
            Claim claim = view.find(new ObjectKey(Kind.PERSISTENT_VOLUME_CLAIM, pod.namespace(), name), Claim.class);
            if (claim != null && claim.bound()) {
                named.add(Kind.PERSISTENT_VOLUME);
            }
        }
        // The pod's replacement gets a new claim, which needs a StorageClass to be provisioned.
        if (pod.spec().volumes().stream().anyMatch(Volume.Ephemeral.class::isInstance)) {
            named.add(Kind.STORAGE_CLASS);
        }
    }
}
