package io.schedlint.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;

/** A built-in kind, and where the API serves it. */
record Kind(String name, String apiVersion, boolean namespaced) {
    /** Served from 1.34 on. */
    static final String DEVICES = "resource.k8s.io/v1";

    /** In the order of creation: pods come before the limit ranges and quotas that would alter or refuse them. */
    static final List<Kind> ALL = List.of(
            new Kind("Namespace", "v1", false),
            new Kind("Node", "v1", false),
            new Kind("PriorityClass", "scheduling.k8s.io/v1", false),
            new Kind("RuntimeClass", "node.k8s.io/v1", false),
            new Kind("CSIDriver", "storage.k8s.io/v1", false),
            new Kind("CSINode", "storage.k8s.io/v1", false),
            new Kind("CSIStorageCapacity", "storage.k8s.io/v1", true),
            new Kind("StorageClass", "storage.k8s.io/v1", false),
            new Kind("PersistentVolume", "v1", false),
            new Kind("PersistentVolumeClaim", "v1", true),
            new Kind("VolumeAttachment", "storage.k8s.io/v1", false),
            new Kind("DeviceClass", DEVICES, false),
            new Kind("ResourceSlice", DEVICES, false),
            new Kind("ResourceClaimTemplate", DEVICES, true),
            new Kind("ResourceClaim", DEVICES, true),
            new Kind("Event", "v1", true),
            new Kind("ConfigMap", "v1", true),
            new Kind("Secret", "v1", true),
            new Kind("Lease", "coordination.k8s.io/v1", true),
            new Kind("Pod", "v1", true),
            new Kind("LimitRange", "v1", true),
            new Kind("ResourceQuota", "v1", true),
            new Kind("PodDisruptionBudget", "policy/v1", true),
            new Kind("ControllerRevision", "apps/v1", true),
            new Kind("ReplicaSet", "apps/v1", true),
            new Kind("Deployment", "apps/v1", true),
            new Kind("StatefulSet", "apps/v1", true),
            new Kind("DaemonSet", "apps/v1", true),
            new Kind("Job", "batch/v1", true),
            new Kind("CronJob", "batch/v1", true),
            new Kind("CustomResourceDefinition", "apiextensions.k8s.io/v1", false),
            new Kind("MutatingWebhookConfiguration", "admissionregistration.k8s.io/v1", false),
            new Kind("ValidatingWebhookConfiguration", "admissionregistration.k8s.io/v1", false));

    static Kind named(String name) {
        return ALL.stream()
                .filter(kind -> kind.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("use kubectl for the kind " + name));
    }

    static Kind of(JsonNode object) {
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
