package io.schedlint.model;

import java.util.List;
import java.util.Map;

/** Label keys that Kubernetes itself gives a meaning. */
public final class Labels {
    public static final String HOSTNAME = "kubernetes.io/hostname";
    public static final String ZONE = "topology.kubernetes.io/zone";
    public static final String REGION = "topology.kubernetes.io/region";
    public static final String OS = "kubernetes.io/os";
    public static final String ARCH = "kubernetes.io/arch";
    public static final String INSTANCE_TYPE = "node.kubernetes.io/instance-type";
    public static final String BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";
    public static final String BETA_REGION = "failure-domain.beta.kubernetes.io/region";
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

    /** The keys under which platforms name a node's pool, most telling first. */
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

    private Labels() {}
}
