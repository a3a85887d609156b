package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.KubernetesVersion;
import io.schedlint.model.node.MutatingWebhooks;
import io.schedlint.model.node.Node;
import io.schedlint.model.settings.ClusterSettings;
import io.schedlint.model.settings.ClusterSettings.Provisioning;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The platform that the cluster runs on, as detected or as overridden by the settings.
 *
 * @param toleratesRequestedDevices a pod that requests an extended resource is given its toleration
 * @param provisioning never {@code DETECT}
 * @param version the API server's, else that of the settings, else the newest kubelet's
 * @param hasFakeNodes whether it is a vcluster that shows fake nodes
 */
public record Platform(
        boolean toleratesRequestedDevices,
        Provisioning provisioning,
        KubernetesVersion version,
        boolean hasFakeNodes,
        boolean isCloud) {
    private static final List<String> MANAGED_LABELS = List.of(
            "eks.amazonaws.com/",
            "alpha.eksctl.io/",
            "karpenter.k8s.aws/",
            "cloud.google.com/gke-",
            "kubernetes.azure.com/");
    private static final Set<String> CLOUDS = Set.of("aws", "gce", "azure");
    private static final String GKE_WEBHOOKS = ".config.common-webhooks.networking.gke.io";
    private static final String FARGATE_WEBHOOK = "0500-amazon-eks-fargate-mutation.amazonaws.com";

    public static Platform detect(
            NodeTable nodes,
            List<MutatingWebhooks> webhooks,
            ClusterSettings settings,
            @Nullable KubernetesVersion served) {
        KubernetesVersion stated = served != null ? served : settings.kubernetesVersion();
        return new Platform(
                Objects.requireNonNullElseGet(settings.extendedResourceToleration(), () -> isManaged(nodes)),
                settings.provisioning() == Provisioning.DETECT
                        ? provisioning(nodes, webhooks)
                        : settings.provisioning(),
                stated != null ? stated : newestKubelet(nodes),
                nodes.label("vcluster.loft.sh/fake-node").domainCount() > 0,
                isManaged(nodes) || nodes.list().stream().map(Node::provider).anyMatch(CLOUDS::contains));
    }

    private static KubernetesVersion newestKubelet(NodeTable nodes) {
        return nodes.list().stream()
                .map(Node::kubeletVersion)
                .distinct()
                .map(KubernetesVersion::parse)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(KubernetesVersion.ASSUMED);
    }

    /** EKS, GKE or AKS. */
    private static boolean isManaged(NodeTable nodes) {
        return nodes.labelKeys().stream()
                        .anyMatch(key -> MANAGED_LABELS.stream().anyMatch(key::startsWith))
                || nodes.list().stream()
                        .map(Node::kubeletVersion)
                        .anyMatch(version -> version.contains("-eks-") || version.contains("-gke."));
    }

    private static Provisioning provisioning(NodeTable nodes, List<MutatingWebhooks> webhooks) {
        Set<String> names = new HashSet<>();
        for (MutatingWebhooks configuration : webhooks) {
            names.add(configuration.name());
            names.addAll(configuration.webhookNames());
        }
        if (names.contains("sasecret-redacter" + GKE_WEBHOOKS)
                || names.contains("workload-defaulter" + GKE_WEBHOOKS)
                || nodes.list().stream().anyMatch(node -> node.name().startsWith("gk3-"))) {
            return Provisioning.GKE_AUTOPILOT;
        }
        if (nodes.label("cloud.google.com/gke-nodepool").values().stream().anyMatch(pool -> pool.startsWith("nap-"))) {
            return Provisioning.GKE_AUTO_PROVISIONING;
        }
        if (names.contains(FARGATE_WEBHOOK)
                || nodes.label("eks.amazonaws.com/compute-type").nodesWith("fargate") > 0) {
            return Provisioning.FARGATE;
        }
        return Provisioning.NONE;
    }
}
