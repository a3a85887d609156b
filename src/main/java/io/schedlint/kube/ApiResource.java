package io.schedlint.kube;

import io.schedlint.model.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the API serves a kind.
 *
 * @param group empty for the core group
 * @param versions those whose fields schedlint understands, the preferred one first
 * @param custom it exists only where its definition is installed
 */
public record ApiResource(
        Kind kind, String group, List<String> versions, String plural, boolean namespaced, boolean custom) {
    private static final Map<String, ApiResource> BY_TITLE = new HashMap<>();

    static {
        for (Kind kind : Kind.values()) {
            BY_TITLE.put(kind.title(), describe(kind));
        }
    }

    public static ApiResource of(Kind kind) {
        return Objects.requireNonNull(BY_TITLE.get(kind.title()));
    }

    /** Null for a kind that scheduling does not depend on, such as the Job of another API group. */
    public static @Nullable Kind kindOf(String apiVersion, String title) {
        ApiResource resource = BY_TITLE.get(title);
        if (resource == null || !resource.group.equals(groupOf(apiVersion))) {
            return null;
        }
        return resource.kind;
    }

    /** The kind of that name, whatever group a document gives it. */
    public static @Nullable ApiResource titled(String title) {
        return BY_TITLE.get(title);
    }

    public static boolean isKnownTitle(String title) {
        return BY_TITLE.containsKey(title);
    }

    public static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    /** The preferred one, as a manifest spells it. */
    public String apiVersion() {
        return apiVersion(versions.get(0));
    }

    public String apiVersion(String version) {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** The URL path that lists it in all namespaces. */
    public String path(String version) {
        return (group.isEmpty() ? "/api/" : "/apis/") + apiVersion(version) + "/" + plural;
    }

    private static ApiResource describe(Kind kind) {
        return switch (kind) {
            case NODE -> global(kind, "", "nodes");
            case POD -> namespaced(kind, "", "pods");
            case NAMESPACE -> global(kind, "", "namespaces");
            case RESOURCE_QUOTA -> namespaced(kind, "", "resourcequotas");
            case LIMIT_RANGE -> namespaced(kind, "", "limitranges");
            case DEPLOYMENT -> namespaced(kind, "apps", "deployments");
            case REPLICA_SET -> namespaced(kind, "apps", "replicasets");
            case STATEFUL_SET -> namespaced(kind, "apps", "statefulsets");
            case DAEMON_SET -> namespaced(kind, "apps", "daemonsets");
            case JOB -> namespaced(kind, "batch", "jobs");
            case CRON_JOB -> namespaced(kind, "batch", "cronjobs");
            case PRIORITY_CLASS -> global(kind, "scheduling.k8s.io", "priorityclasses");
            case RUNTIME_CLASS -> global(kind, "node.k8s.io", "runtimeclasses");
            case PERSISTENT_VOLUME -> global(kind, "", "persistentvolumes");
            case PERSISTENT_VOLUME_CLAIM -> namespaced(kind, "", "persistentvolumeclaims");
            case STORAGE_CLASS -> global(kind, "storage.k8s.io", "storageclasses");
            case CSI_NODE -> global(kind, "storage.k8s.io", "csinodes");
            case CSI_DRIVER -> global(kind, "storage.k8s.io", "csidrivers");
            case CSI_STORAGE_CAPACITY -> namespaced(kind, "storage.k8s.io", "csistoragecapacities");
            case VOLUME_ATTACHMENT -> global(kind, "storage.k8s.io", "volumeattachments");
            case POD_DISRUPTION_BUDGET -> namespaced(kind, "policy", "poddisruptionbudgets");
            case NODE_POOL -> new ApiResource(kind, "karpenter.sh", List.of("v1", "v1beta1"), "nodepools", false, true);
            case MACHINE_DEPLOYMENT -> clusterApi(kind, "machinedeployments");
            case MACHINE_SET -> clusterApi(kind, "machinesets");
            case MACHINE_POOL -> clusterApi(kind, "machinepools");
            case CONFIG_MAP -> namespaced(kind, "", "configmaps");
            case MUTATING_WEBHOOK_CONFIGURATION ->
                global(kind, "admissionregistration.k8s.io", "mutatingwebhookconfigurations");
        };
    }

    private static ApiResource global(Kind kind, String group, String plural) {
        return new ApiResource(kind, group, List.of("v1"), plural, false, false);
    }

    private static ApiResource namespaced(Kind kind, String group, String plural) {
        return new ApiResource(kind, group, List.of("v1"), plural, true, false);
    }

    private static ApiResource clusterApi(Kind kind, String plural) {
        return new ApiResource(kind, "cluster.x-k8s.io", List.of("v1beta2", "v1beta1"), plural, true, true);
    }
}
