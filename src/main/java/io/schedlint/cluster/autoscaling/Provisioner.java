package io.schedlint.cluster.autoscaling;

import io.schedlint.cluster.nodes.NodeTable;
import io.schedlint.model.ObjectKey;
import io.schedlint.model.pod.AutoscalerFlags;
import io.schedlint.model.pod.Pod;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The node autoscalers, with the pod names and node labels that reveal them even if their pools cannot be read. */
public enum Provisioner {
    CLUSTER_AUTOSCALER(
            "cluster-autoscaler",
            List.of("cluster-autoscaler"),
            List.of("k8s.io/cluster-autoscaler", "cluster-autoscaler.kubernetes.io/")),
    KARPENTER("Karpenter", List.of("karpenter"), List.of("karpenter.sh/nodepool", "karpenter.sh/provisioner-name")),
    OCEAN(
            "Spot Ocean",
            List.of("spotinst-kubernetes-cluster-controller", "ocean-kubernetes-controller"),
            List.of("spotinst.io/")),
    CAST("CAST AI", List.of("castai-cluster-controller"), List.of("provisioner.cast.ai/"));

    /** A pod that looks like the autoscaler's own. */
    public record Running(Provisioner provisioner, ObjectKey pod, AutoscalerFlags flags) {}

    private static final List<Provisioner> ALL = List.of(values());
    private static final List<String> NAME_LABELS = List.of("app.kubernetes.io/name", "app", "k8s-app");
    /** OpenShift runs the autoscaler's operator everywhere, and placeholder pods are often named after it. */
    private static final List<String> LOOKALIKES = List.of("-operator", "overprovision");

    private final String title;
    private final List<String> podNames;
    private final List<String> nodeKeys;

    Provisioner(String title, List<String> podNames, List<String> nodeKeys) {
        this.title = title;
        this.podNames = podNames;
        this.nodeKeys = nodeKeys;
    }

    String title() {
        return title;
    }

    /** The autoscaler that the pod seems to run, judging by its name or its application label. */
    public static @Nullable Provisioner runningAs(Pod pod) {
        Provisioner found = named(pod.name());
        for (int index = 0; found == null && index < NAME_LABELS.size(); index++) {
            found = named(pod.labels().getOrDefault(NAME_LABELS.get(index), ""));
        }
        return found;
    }

    private static @Nullable Provisioner named(String name) {
        for (Provisioner provisioner : ALL) {
            for (String part : provisioner.podNames) {
                if (name.contains(part) && LOOKALIKES.stream().noneMatch(name::contains)) {
                    return provisioner;
                }
            }
        }
        return null;
    }

    /** A node that has one of its labels; null if none has. */
    @Nullable
    ObjectKey labelledNode(NodeTable nodes) {
        return nodes.labelKeys().stream()
                .filter(key -> nodeKeys.stream().anyMatch(key::startsWith))
                .flatMapToInt(key -> nodes.label(key).labelled().stream().limit(1))
                .mapToObj(number -> nodes.node(number).key())
                .min(Comparator.comparing(ObjectKey::name))
                .orElse(null);
    }
}
