package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.workload.Scaler;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads HorizontalPodAutoscalers and KEDA ScaledObjects. */
public final class Scalers {
    private static final String PAUSED = "autoscaling.keda.sh/paused";
    private static final String UNKNOWN = "how many replicas an autoscaler asks for";

    public static final List<WatchedKind> KINDS = List.of(
            WatchedKind.namespaced(Kind.POD_AUTOSCALER, "horizontalpodautoscalers")
                    .servedAs("v2")
                    .keeps(
                            Metadata.OF_WORKLOADS
                                    + "spec{scaleTargetRef minReplicas maxReplicas metrics{resource{name} containerResource{name}}}")
                    .unknownWithout(UNKNOWN)
                    .readBy((key, object, interner) -> podAutoscaler(key, object)),
            WatchedKind.namespaced(Kind.SCALED_OBJECT, "scaledobjects")
                    .custom("v1alpha1")
                    .keeps(Metadata.OF_WORKLOADS + "metadata{annotations{@ @-replicas}} ".replace("@", PAUSED)
                            + "spec{scaleTargetRef minReplicaCount maxReplicaCount idleReplicaCount triggers{type}}")
                    .unknownWithout(UNKNOWN)
                    .readBy((key, object, interner) -> scaledObject(key, object)));

    private Scalers() {}

    /** Null for an HPA that KEDA created, because its ScaledObject counts instead. */
    private static @Nullable Scaler podAutoscaler(ObjectKey key, Field object) {
        Owner owner = Metadata.owner(object);
        return owner != null && owner.kind().equals(Kind.SCALED_OBJECT.title())
                ? null
                : scaler(key, object, object.at("/spec/minReplicas").count(1), object.at("/spec/maxReplicas"));
    }

    private static @Nullable Scaler scaledObject(ObjectKey key, Field object) {
        boolean isPaused = Metadata.annotation(object, PAUSED).text().equals("true")
                || Metadata.annotation(object, PAUSED + "-replicas").isPresent();
        return isPaused
                ? null
                : scaler(
                        key,
                        object,
                        object.at("/spec/idleReplicaCount")
                                .or(object.at("/spec/minReplicaCount"))
                                .count(0),
                        object.at("/spec/maxReplicaCount"));
    }

    /** The API server defaults the metrics, so only an older snapshot lacks them. Then CPU and memory both count. */
    private static Set<String> resources(ObjectKey key, Field object) {
        boolean isKeda = key.kind().equals(Kind.SCALED_OBJECT);
        Field metrics = object.at(isKeda ? "/spec/triggers" : "/spec/metrics");
        List<String> named = metrics.list(metric -> (isKeda
                        ? metric.get("type")
                        : metric.at("/resource/name").or(metric.at("/containerResource/name")))
                .word());
        return Stream.of(Resources.CPU, Resources.MEMORY)
                .filter(resource -> !metrics.isPresent() || named.contains(resource))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static @Nullable Scaler scaler(ObjectKey key, Field object, int least, Field most) {
        Field target = object.at("/spec/scaleTargetRef");
        String title = target.get("kind").word("Deployment");
        String apiVersion = target.get("apiVersion").text();
        // Old charts still name the group extensions, and the controller goes by the kind.
        WatchedKind namesake = WatchedKinds.titled(title);
        String group = WatchedKinds.groupOf(apiVersion);
        Kind kind = group.contains(".") ? new Kind(group, title) : namesake == null ? null : namesake.kind();
        return kind == null || Metadata.isDeleting(object)
                ? null
                : new Scaler(
                        key,
                        new ObjectKey(kind, key.namespace(), target.get("name").text()),
                        least,
                        most.count(Integer.MAX_VALUE),
                        resources(key, object),
                        Metadata.ignoredCodes(object));
    }
}
