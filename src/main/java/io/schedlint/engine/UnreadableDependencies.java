package io.schedlint.engine;

import io.schedlint.cluster.ClusterView;
import io.schedlint.cluster.devices.DeviceIndex;
import io.schedlint.engine.admission.AdmittedPod;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.pod.Pod;
import io.schedlint.model.pod.PodRules;
import io.schedlint.model.pod.PodSpec;
import io.schedlint.model.pod.UnreadableObject;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.Workload;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the unreadable objects that one workload's verdict may depend on. */
final class UnreadableDependencies {
    private static final Set<Kind> OF_WHOLE_NAMESPACE = Set.of(Kind.NAMESPACE, Kind.RESOURCE_QUOTA, Kind.LIMIT_RANGE);

    private UnreadableDependencies() {}

    static List<UnreadableObject> of(ClusterView view, Attempt today) {
        List<UnreadableObject> objects =
                view.unreadableObjects(today.placement().admitted().workload().namespace());
        return objects.isEmpty()
                ? objects
                : objects.stream()
                        .filter(object -> object.namespace().isEmpty()
                                ? mayLetItRun(view, today, object.key().kind())
                                : concerns(view, today.placement().admitted(), object))
                        .toList();
    }

    /** An unreadable node, volume, class or device can only give the pods one more way to run. */
    private static boolean mayLetItRun(ClusterView view, Attempt today, Kind kind) {
        PodSpec spec = today.placement().admitted().pod().spec();
        boolean asksForDevices = !spec.resourceClaims().isEmpty()
                || spec.sizing().request().names().stream().anyMatch(name -> name.contains("/"));
        return !today.progress().isComplete()
                && (Uncertainties.neededKinds(view, today).contains(kind)
                        || (asksForDevices && DeviceIndex.KINDS.contains(kind)));
    }

    private static boolean concerns(ClusterView view, AdmittedPod admitted, UnreadableObject object) {
        Workload workload = admitted.workload();
        Pod pod = admitted.pod();
        ObjectKey key = object.key();
        return object.reason() == UnreadableObject.Reason.NAMESPACE_FULL
                || OF_WHOLE_NAMESPACE.contains(key.kind())
                || key.equals(workload.key())
                || mayBeItsOwn(view, workload, object.owner())
                || (key.kind().equals(pod.key().kind())
                        && !pod.spec().podRules().equals(PodRules.NONE))
                || (Scaler.KINDS.contains(key.kind()) && workload.hasScale())
                || (key.kind().equals(Kind.PERSISTENT_VOLUME_CLAIM)
                        && !pod.claimNames().isEmpty())
                || pod.spec().resourceClaims().stream()
                        .anyMatch(claim -> claim.key(pod.namespace()).equals(key));
    }

    /** An operator may create its pods through kinds that schedlint does not read. */
    private static boolean mayBeItsOwn(ClusterView view, Workload workload, @Nullable Owner owner) {
        Workload controller = view.controller(workload.namespace(), owner);
        return owner != null
                && (workload.operated() != null
                        || owner.equals(workload.asOwner())
                        || (controller != null && workload.asOwner().equals(controller.owner())));
    }
}
