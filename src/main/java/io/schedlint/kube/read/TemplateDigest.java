package io.schedlint.kube.read;

import com.fasterxml.jackson.databind.JsonNode;
import io.schedlint.document.json.Field;
import io.schedlint.model.Effort;
import io.schedlint.model.pod.PodSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a pod template so that a manifest and the object that the API server makes of it come out equal. Snapshots
 * store these digests: a change to what is hashed needs a new snapshot format.
 */
final class TemplateDigest {
    /** The field under which a snapshot stores the digest. */
    static final String FIELD = "templateDigest";

    static final String RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

    private static final String ANY = "*";
    private static final String PROBES = "livenessProbe readinessProbe startupProbe";
    private static final String CONTAINERS = "containers initContainers";
    /** Maps with user-defined keys, in which an empty string is a value. */
    private static final Set<String> FREE_MAPS =
            Set.of("labels", "annotations", "nodeSelector", "matchLabels", "volumeAttributes", "options");
    /** An empty selector matches everything, and an absent one matches nothing. */
    private static final Set<String> SELECTORS = Set.of("labelSelector", "namespaceSelector");

    private static final Set<String> QUANTITY_MAPS = Set.of("requests", "limits", "overhead");
    /** By field, then by the field that holds it: the values that mean the same as no value. */
    private static final Map<String, Map<String, List<String>>> DEFAULTS = new HashMap<>();

    static {
        omit(
                "labels",
                "pod-template-hash controller-uid job-name batch.kubernetes.io/controller-uid batch.kubernetes.io/job-name",
                ANY);
        omit("annotations", RESTARTED_AT, ANY);
        omit("metadata", "creationTimestamp", ANY);
        omit("spec", "dnsPolicy", "ClusterFirst");
        omit("spec", "restartPolicy", "Always");
        omit("spec", "schedulerName", PodSpec.DEFAULT_SCHEDULER);
        omit("spec", "terminationGracePeriodSeconds", "30");
        omit("spec", "hostNetwork hostPID hostIPC", "false");
        omit("spec", "volumeMode", "Filesystem");
        // These are two names for one field, which is hashed separately.
        omit("spec", "serviceAccount serviceAccountName", ANY);
        // Its default depends on the image that the object was first created with.
        omit(CONTAINERS + " image", "imagePullPolicy pullPolicy", ANY);
        omit(CONTAINERS, "terminationMessagePath", "/dev/termination-log");
        omit(CONTAINERS, "terminationMessagePolicy", "File");
        omit(CONTAINERS, "stdin stdinOnce tty", "false");
        omit("ports", "protocol", "TCP");
        omit("ports", "hostPort", "0");
        omit(PROBES, "initialDelaySeconds", "0");
        omit(PROBES, "timeoutSeconds successThreshold", "0", "1");
        omit(PROBES, "periodSeconds", "0", "10");
        omit(PROBES, "failureThreshold", "0", "3");
        omit("httpGet", "path", "/");
        omit("httpGet", "scheme", "HTTP");
        omit("fieldRef", "apiVersion", "v1");
        omit("resourceFieldRef", "divisor", "0");
        omit("fileKeyRef", "optional", "false");
        omit(ANY, "readOnly", "false");
        omit("secret configMap downwardAPI projected", "defaultMode", "420");
        omit("serviceAccountToken", "expirationSeconds", "3600");
        omit("awsElasticBlockStore gcePersistentDisk", "partition", "0");
        omit("iscsi", "iscsiInterface", "default");
        omit("iscsi", "lun", "0");
        omit("iscsi", "chapAuthDiscovery chapAuthSession", "false");
        omit("rbd", "pool", "rbd");
        omit("rbd", "user", "admin");
        omit("rbd", "keyring", "/etc/ceph/keyring");
        omit("azureDisk", "cachingMode", "ReadWrite");
        omit("azureDisk", "fsType", "ext4");
        omit("azureDisk", "kind", "Shared");
        omit("scaleIO", "storageMode", "ThinProvisioned");
        omit("scaleIO", "fsType", "xfs");
        omit("scaleIO", "sslEnabled", "false");
    }

    private final StringBuilder canonical = new StringBuilder(512);

    private TemplateDigest() {}

    static String of(JsonNode template) {
        TemplateDigest digest = new TemplateDigest();
        digest.append("", "", template);
        JsonNode spec = template.path("spec");
        String account = spec.path("serviceAccountName").asText("");
        digest.appendText(account.isEmpty() ? spec.path("serviceAccount").asText("") : account);
        return Digest.of(digest.canonical.toString());
    }

    /** The text that a field adds to the digest; null if its value means the same as no value. */
    static @Nullable String canonical(String holder, String field, JsonNode value) {
        TemplateDigest digest = new TemplateDigest();
        return digest.append(holder, field, value) ? digest.canonical.toString() : null;
    }

    private static void omit(String holders, String fields, String... values) {
        for (String field : fields.split(" ")) {
            DEFAULTS.putIfAbsent(field, new HashMap<>());
            for (String holder : holders.split(" ")) {
                DEFAULTS.get(field).put(holder, List.of(values));
            }
        }
    }

    /** Returns whether the value differs from an absent one. If not, the caller removes what was appended. */
    private boolean append(String holder, String field, JsonNode value) {
        if (value.isObject()) {
            return appendFields(field, value) || SELECTORS.contains(field);
        }
        if (value.isArray()) {
            canonical.append('[');
            for (JsonNode element : value) {
                append(holder, field, element);
            }
            canonical.append(']');
            return !value.isEmpty();
        }
        String text = value.asText("");
        if (QUANTITY_MAPS.contains(holder) || field.equals("sizeLimit") || field.equals("divisor")) {
            text = Long.toString(Field.lenient(value, fault -> {}).quantity().millis());
        }
        appendText(text);
        return !value.isNull() && (!text.isEmpty() || FREE_MAPS.contains(holder)) && !isDefault(holder, field, text);
    }

    private boolean appendFields(String holder, JsonNode object) {
        List<Map.Entry<String, JsonNode>> fields = new ArrayList<>(object.properties());
        fields.sort(Map.Entry.comparingByKey());
        canonical.append('{');
        int empty = canonical.length();
        for (Map.Entry<String, JsonNode> field : fields) {
            int before = canonical.length();
            appendText(field.getKey());
            if (!append(holder, field.getKey(), field.getValue())) {
                canonical.setLength(before);
            }
        }
        boolean any = canonical.length() > empty;
        canonical.append('}');
        return any;
    }

    private void appendText(String text) {
        Effort.spend(2 + text.length() / 16);
        canonical.append(text.length()).append(':').append(text);
    }

    private static boolean isDefault(String holder, String field, String text) {
        Map<String, List<String>> byHolder = DEFAULTS.get(field);
        List<String> values = byHolder == null ? null : byHolder.getOrDefault(holder, byHolder.get(ANY));
        return values != null && (values.contains(ANY) || values.contains(text));
    }
}
