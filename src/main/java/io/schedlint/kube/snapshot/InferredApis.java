package io.schedlint.kube.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.FieldAllowList;
import io.schedlint.kube.api.ServedApis;
import io.schedlint.model.KubernetesVersion;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The APIs that a file shows without listing them: Kubernetes' stable ones, and those of its objects and CRDs. */
final class InferredApis {
    static final FieldAllowList DEFINITION_FIELDS = FieldAllowList.of("spec{group names{kind} versions{name served}}");

    /** Each row has the first minor version of Kubernetes that serves the kinds, their group version, and the kinds. */
    private static final String STABLE = """
            0 v1 Binding ComponentStatus ConfigMap Endpoints Event Eviction LimitRange Namespace Node PersistentVolume
            0 v1 PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Scale Secret Service ServiceAccount
            16 admissionregistration.k8s.io/v1 MutatingWebhookConfiguration ValidatingWebhookConfiguration
            30 admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding
            36 admissionregistration.k8s.io/v1 MutatingAdmissionPolicy MutatingAdmissionPolicyBinding
            16 apiextensions.k8s.io/v1 CustomResourceDefinition
            10 apiregistration.k8s.io/v1 APIService
            9 apps/v1 ControllerRevision DaemonSet Deployment ReplicaSet Scale StatefulSet
            6 authentication.k8s.io/v1 TokenReview
            28 authentication.k8s.io/v1 SelfSubjectReview
            8 authorization.k8s.io/v1 LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview
            2 autoscaling/v1 HorizontalPodAutoscaler
            23 autoscaling/v2 HorizontalPodAutoscaler
            2 batch/v1 Job
            21 batch/v1 CronJob
            19 certificates.k8s.io/v1 CertificateSigningRequest
            14 coordination.k8s.io/v1 Lease
            21 discovery.k8s.io/v1 EndpointSlice
            19 events.k8s.io/v1 Event
            29 flowcontrol.apiserver.k8s.io/v1 FlowSchema PriorityLevelConfiguration
            7 networking.k8s.io/v1 NetworkPolicy
            19 networking.k8s.io/v1 Ingress IngressClass
            33 networking.k8s.io/v1 IPAddress ServiceCIDR
            20 node.k8s.io/v1 RuntimeClass
            21 policy/v1 PodDisruptionBudget
            8 rbac.authorization.k8s.io/v1 ClusterRole ClusterRoleBinding Role RoleBinding
            34 resource.k8s.io/v1 DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice
            14 scheduling.k8s.io/v1 PriorityClass
            18 storage.k8s.io/v1 CSIDriver CSINode StorageClass VolumeAttachment
            24 storage.k8s.io/v1 CSIStorageCapacity
            34 storage.k8s.io/v1 VolumeAttributesClass
            """;

    private final Set<String> seen = new HashSet<>();

    static boolean isDefinition(JsonNode object) {
        return object.path("kind").asText().equals("CustomResourceDefinition");
    }

    void add(JsonNode object) {
        String groupVersion = object.path("apiVersion").asText();
        String kind = object.path("kind").asText();
        if (!groupVersion.isEmpty() && !kind.isEmpty() && !kind.endsWith("List")) {
            ServedApis.add(groupVersion, List.of(kind), seen);
        }
        if (isDefinition(object)) {
            JsonNode spec = object.path("spec");
            for (JsonNode version : spec.path("versions")) {
                if (version.path("served").asBoolean()) {
                    ServedApis.add(
                            spec.path("group").asText() + "/"
                                    + version.path("name").asText(),
                            List.of(spec.at("/names/kind").asText()),
                            seen);
                }
            }
        }
    }

    ServedApis on(KubernetesVersion version) {
        Set<String> names = new HashSet<>(seen);
        STABLE.lines()
                .map(row -> List.of(row.split(" ")))
                .filter(row -> Integer.parseInt(row.get(0)) <= version.minor())
                .forEach(row -> ServedApis.add(row.get(1), row.subList(2, row.size()), names));
        return new ServedApis(List.copyOf(names), false);
    }
}
