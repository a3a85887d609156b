package io.schedlint.kube.read;

import io.schedlint.document.json.Field;
import io.schedlint.model.Kind;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.Resources;
import io.schedlint.model.pod.Owner;
import io.schedlint.model.workload.Scaler;
import io.schedlint.model.workload.VerticalScaler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads HorizontalPodAutoscalers, KEDA ScaledObjects and VerticalPodAutoscalers. */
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
                    .readBy((key, object, interner) -> scaledObject(key, object)),
            WatchedKind.namespaced(Kind.VERTICAL_AUTOSCALER, "verticalpodautoscalers")
                    .custom("v1")
                    .keeps("""
                            spec{targetRef updatePolicy{updateMode} resourcePolicy{containerPolicies{containerName mode
                            minAllowed maxAllowed controlledResources controlledValues}}}
                            status{recommendation{containerRecommendations{containerName target}}}""")
                    .unknownWithout("whether an autoscaler replaces a pod's requests")
                    .readBy((key, object, interner) -> verticalScaler(key, object)));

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
        ObjectKey target = target(key, object.at("/spec/scaleTargetRef"));
        return target == null || Metadata.isDeleting(object)
                ? null
                : new Scaler(
                        key,
                        target,
                        least,
                        most.count(Integer.MAX_VALUE),
                        resources(key, object),
                        Metadata.ignoredCodes(object));
    }

    private static @Nullable VerticalScaler verticalScaler(ObjectKey key, Field object) {
        ObjectKey target = target(key, object.at("/spec/targetRef"));
        Map<String, VerticalScaler.Policy> policies = new HashMap<>();
        for (Field policy : object.at("/spec/resourcePolicy/containerPolicies").elements()) {
            Field controlled = policy.get("controlledResources");
            List<String> resources =
                    controlled.isPresent() ? controlled.words() : VerticalScaler.Policy.DEFAULT.resources();
            policies.putIfAbsent(
                    policy.get("containerName").word(),
                    new VerticalScaler.Policy(
                            isOff(policy.get("mode")) ? List.of() : resources,
                            policy.get("minAllowed").resources(),
                            policy.get("maxAllowed").resources(),
                            !policy.get("controlledValues").text().equals("RequestsOnly")));
        }
        Map<String, Resources> recommended = new HashMap<>();
        for (Field container :
                object.at("/status/recommendation/containerRecommendations").elements()) {
            recommended.put(
                    container.get("containerName").word(),
                    container.get("target").resources());
        }
        return target == null
                ? null
                : new VerticalScaler(
                        key,
                        target,
                        isOff(object.at("/spec/updatePolicy/updateMode")),
                        Map.copyOf(policies),
                        Map.copyOf(recommended));
    }

    /** YAML reads an unquoted Off as false. */
    private static boolean isOff(Field mode) {
        return Set.of("Off", "false").contains(mode.node().asText(""));
    }

    private static @Nullable ObjectKey target(ObjectKey key, Field reference) {
        String title = reference.get("kind").word("Deployment");
        // Old charts still name the group extensions, and the controller goes by the kind.
        WatchedKind namesake = WatchedKinds.titled(title);
        String group = WatchedKinds.groupOf(reference.get("apiVersion").text());
        Kind kind = group.contains(".") ? new Kind(group, title) : namesake == null ? null : namesake.kind();
        return kind == null
                ? null
                : new ObjectKey(kind, key.namespace(), reference.get("name").text());
    }
}
