package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;

/** A built-in kind, and where the API serves it. */
record BuiltInKind(String name, String apiVersion, boolean namespaced) {
    /** Served from 1.34 on. */
    static final String DEVICES = "resource.k8s.io/v1";

    /** In the order of creation: pods come before the limit ranges and quotas that would alter or refuse them. */
    static final List<BuiltInKind> ALL = List.of(
            new BuiltInKind("Namespace", "v1", false),
            new BuiltInKind("Node", "v1", false),
            new BuiltInKind("PriorityClass", "scheduling.k8s.io/v1", false),
            new BuiltInKind("RuntimeClass", "node.k8s.io/v1", false),
            new BuiltInKind("CSIDriver", "storage.k8s.io/v1", false),
            new BuiltInKind("CSINode", "storage.k8s.io/v1", false),
            new BuiltInKind("CSIStorageCapacity", "storage.k8s.io/v1", true),
            new BuiltInKind("StorageClass", "storage.k8s.io/v1", false),
            new BuiltInKind("PersistentVolume", "v1", false),
            new BuiltInKind("PersistentVolumeClaim", "v1", true),
            new BuiltInKind("VolumeAttachment", "storage.k8s.io/v1", false),
            new BuiltInKind("DeviceClass", DEVICES, false),
            new BuiltInKind("ResourceSlice", DEVICES, false),
            new BuiltInKind("ResourceClaimTemplate", DEVICES, true),
            new BuiltInKind("ResourceClaim", DEVICES, true),
            new BuiltInKind("Event", "v1", true),
            new BuiltInKind("ConfigMap", "v1", true),
            new BuiltInKind("Secret", "v1", true),
            new BuiltInKind("Lease", "coordination.k8s.io/v1", true),
            new BuiltInKind("Pod", "v1", true),
            new BuiltInKind("LimitRange", "v1", true),
            new BuiltInKind("ResourceQuota", "v1", true),
            new BuiltInKind("PodDisruptionBudget", "policy/v1", true),
            new BuiltInKind("ControllerRevision", "apps/v1", true),
            new BuiltInKind("ReplicaSet", "apps/v1", true),
            new BuiltInKind("Deployment", "apps/v1", true),
            new BuiltInKind("StatefulSet", "apps/v1", true),
            new BuiltInKind("DaemonSet", "apps/v1", true),
            new BuiltInKind("Job", "batch/v1", true),
            new BuiltInKind("CronJob", "batch/v1", true),
            new BuiltInKind("CustomResourceDefinition", "apiextensions.k8s.io/v1", false),
            new BuiltInKind("MutatingWebhookConfiguration", "admissionregistration.k8s.io/v1", false),
            new BuiltInKind("ValidatingWebhookConfiguration", "admissionregistration.k8s.io/v1", false));

    static BuiltInKind named(String name) {
        return ALL.stream()
                .filter(kind -> kind.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("use kubectl for the kind " + name));
    }

    static BuiltInKind of(JsonNode object) {
        return named(object.path("kind").asText());
    }

    String everywhere() {
        return path("");
    }

    String collection(JsonNode object) {
        return path(
                namespaced ? "/namespaces/" + object.at("/metadata/namespace").asText("default") : "");
    }

    String address(JsonNode object) {
        return collection(object) + "/" + object.at("/metadata/name").asText();
    }

    private String path(String scope) {
        String plural = name.toLowerCase(Locale.ROOT).replaceAll("s$", "se").replaceAll("y$", "ie") + "s";
        return (apiVersion.equals("v1") ? "/api/" : "/apis/") + apiVersion + scope + "/" + plural;
    }
}
