package io.schedlint.model.settings;

import io.schedlint.model.Kind;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.node.DeclaredPool;
import io.schedlint.model.pod.PodAdditions;
import io.schedlint.model.queue.Kueue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an administrator knows about the cluster that its API does not show.
 *
 * @param provisioning nodes that a platform makes on demand
 * @param passingTaints keys of taints that are removed automatically, besides the well-known ones
 * @param schedulerNames other names of the default scheduler
 * @param podAdditions what mutating admission is known to add
 * @param extendedResourceToleration whether that admission plugin is on; null to infer it from the platform
 * @param podNodeSelector whether that admission plugin is on; null if not known
 * @param autoscalerStatus cluster-autoscaler's status ConfigMap; an empty namespace means any
 * @param kueueConfig the ConfigMap that holds Kueue's Configuration
 * @param kubernetesVersion for a snapshot that does not record it
 * @param workloadKinds custom kinds that add to or replace the built-in ones
 */
public record ClusterSettings(
        List<DeclaredPool> nodePools,
        Provisioning provisioning,
        List<String> passingTaints,
        List<String> schedulerNames,
        List<Declared> podAdditions,
        @Nullable Boolean extendedResourceToleration,
        @Nullable Boolean podNodeSelector,
        ObjectKey autoscalerStatus,
        ObjectKey kueueConfig,
        @Nullable KubernetesVersion kubernetesVersion,
        List<DeclaredKind> workloadKinds) {

    public static final ClusterSettings DEFAULTS = new ClusterSettings(
            List.of(),
            Provisioning.DETECT,
            List.of(),
            List.of(),
            List.of(),
            null,
            null,
            new ObjectKey(Kind.CONFIG_MAP, "", "cluster-autoscaler-status"),
            new ObjectKey(Kueue.CONFIGURATION, "kueue-system", "kueue-manager-config"),
            null,
            List.of());

    private static final Set<String> SYSTEM_NAMESPACES = Set.of("kube-system", "openshift-machine-api");

    /** Whether autoscaler objects in the namespace are trusted to come from administrators, and not from a tenant. */
    public boolean isAutoscalerNamespace(String namespace) {
        return SYSTEM_NAMESPACES.contains(namespace) || namespace.equals(autoscalerStatus.namespace());
    }

    /** Written in kebab case in the file. */
    public enum Provisioning {
        DETECT,
        NONE,
        GKE_AUTOPILOT,
        GKE_AUTO_PROVISIONING,
        FARGATE,
        /** Any node that a pod asks for may appear. */
        ANY
    }

    /** @param namespaces empty for all */
    public record Declared(List<String> namespaces, PodAdditions additions) {}
}
