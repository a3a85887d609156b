package io.schedlint.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Label keys to which Kubernetes or a platform gives a meaning. */
public final class Labels {
    public static final String HOSTNAME = "kubernetes.io/hostname";
    public static final String ZONE = "topology.kubernetes.io/zone";
    public static final String REGION = "topology.kubernetes.io/region";
    public static final String OS = "kubernetes.io/os";
    public static final String ARCH = "kubernetes.io/arch";
    public static final String INSTANCE_TYPE = "node.kubernetes.io/instance-type";
    public static final String BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";
    public static final String BETA_REGION = "failure-domain.beta.kubernetes.io/region";
    public static final String COMPUTE_CLASS = "cloud.google.com/compute-class";
    public static final String DEFAULT_COMPUTE_CLASS = "cloud.google.com/default-compute-class";
    public static final String TEMPLATE_HASH = "pod-template-hash";
    public static final String REVISION_HASH = "controller-revision-hash";
    public static final String TEMPLATE_GENERATION = "pod-template-generation";

    /** Deprecated node label keys, and the keys that replaced them. */
    public static final Map<String, String> REPLACEMENTS = Map.of(
            "beta.kubernetes.io/arch",
            ARCH,
            "beta.kubernetes.io/os",
            OS,
            "beta.kubernetes.io/instance-type",
            INSTANCE_TYPE,
            BETA_ZONE,
            ZONE,
            BETA_REGION,
            REGION);

    /** The label keys that platforms use for a node's pool, most specific first. */
    public static final List<String> POOL_KEYS = List.of(
            "karpenter.sh/nodepool",
            "cloud.google.com/gke-nodepool",
            "eks.amazonaws.com/nodegroup",
            "alpha.eksctl.io/nodegroup-name",
            "kubernetes.azure.com/agentpool",
            "agentpool",
            "karpenter.sh/provisioner-name",
            "nodepool",
            "pool");

    public static final List<String> GPU_MODEL_KEYS = List.of(
            "nvidia.com/gpu.product",
            "cloud.google.com/gke-accelerator",
            "k8s.amazonaws.com/accelerator",
            "karpenter.k8s.aws/instance-gpu-name",
            "eks.amazonaws.com/instance-gpu-name",
            "karpenter.azure.com/sku-gpu-name");

    public static final List<String> GPU_COUNT_KEYS = List.of(
            "nvidia.com/gpu.count",
            "cloud.google.com/gke-accelerator-count",
            "karpenter.k8s.aws/instance-gpu-count",
            "eks.amazonaws.com/instance-gpu-count",
            "karpenter.azure.com/sku-gpu-count");

    public static final List<String> CAPACITY_KEYS = List.of(
            "karpenter.sh/capacity-type",
            "eks.amazonaws.com/capacityType",
            "kubernetes.azure.com/priority",
            "kubernetes.azure.com/scalesetpriority",
            "cloud.google.com/gke-provisioning",
            "cloud.google.com/gke-spot",
            "cloud.google.com/gke-preemptible");

    /** Groups of keys that mean the same thing on different platforms or in different versions. */
    public static final List<List<String>> SYNONYMS = List.of(
            Stream.concat(GPU_MODEL_KEYS.stream(), Stream.of("accelerator")).toList(),
            GPU_COUNT_KEYS,
            List.of(
                    "cloud.google.com/machine-family",
                    "karpenter.k8s.aws/instance-family",
                    "eks.amazonaws.com/instance-family",
                    "karpenter.azure.com/sku-family"),
            List.of("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"),
            List.of("kubernetes.azure.com/role", "kubernetes.io/role"),
            List.of("nvidia.com/cuda.driver-version.major", "nvidia.com/cuda.driver.major"),
            List.of("nvidia.com/cuda.driver-version.minor", "nvidia.com/cuda.driver.minor"),
            List.of("nvidia.com/cuda.driver-version.revision", "nvidia.com/cuda.driver.rev"),
            List.of("nvidia.com/cuda.runtime-version.major", "nvidia.com/cuda.runtime.major"),
            List.of("nvidia.com/cuda.runtime-version.minor", "nvidia.com/cuda.runtime.minor"),
            POOL_KEYS,
            CAPACITY_KEYS);

    private static final Set<String> DRIVER_ZONES =
            Set.of("topology.ebs.csi.aws.com/zone", "topology.gke.io/zone", "topology.disk.csi.azure.com/zone");

    private Labels() {}

    /** Maps a deprecated key, or a CSI driver's own zone key, to the stable key. */
    public static String stable(String key) {
        return DRIVER_ZONES.contains(key) ? ZONE : REPLACEMENTS.getOrDefault(key, key);
    }
}
