package io.schedlint.model;

/**
 * A kind of object. Only the kinds that some rule looks up have a constant.
 *
 * @param group empty for the core group
 * @param title as a manifest spells it
 */
public record Kind(String group, String title) implements Comparable<Kind> {
    public static final Kind NODE = new Kind("", "Node");
    public static final Kind POD = new Kind("", "Pod");
    public static final Kind NAMESPACE = new Kind("", "Namespace");
    public static final Kind SERVICE_ACCOUNT = new Kind("", "ServiceAccount");
    public static final Kind RESOURCE_QUOTA = new Kind("", "ResourceQuota");
    public static final Kind LIMIT_RANGE = new Kind("", "LimitRange");
    public static final Kind DEPLOYMENT = new Kind("apps", "Deployment");
    public static final Kind REPLICA_SET = new Kind("apps", "ReplicaSet");
    public static final Kind STATEFUL_SET = new Kind("apps", "StatefulSet");
    public static final Kind DAEMON_SET = new Kind("apps", "DaemonSet");
    public static final Kind JOB = new Kind("batch", "Job");
    public static final Kind CRON_JOB = new Kind("batch", "CronJob");
    public static final Kind POD_AUTOSCALER = new Kind("autoscaling", "HorizontalPodAutoscaler");
    public static final Kind VERTICAL_AUTOSCALER = new Kind("autoscaling.k8s.io", "VerticalPodAutoscaler");
    public static final Kind SCALED_OBJECT = new Kind("keda.sh", "ScaledObject");
    public static final Kind PRIORITY_CLASS = new Kind("scheduling.k8s.io", "PriorityClass");
    public static final Kind RUNTIME_CLASS = new Kind("node.k8s.io", "RuntimeClass");
    public static final Kind PERSISTENT_VOLUME = new Kind("", "PersistentVolume");
    public static final Kind PERSISTENT_VOLUME_CLAIM = new Kind("", "PersistentVolumeClaim");
    public static final Kind STORAGE_CLASS = new Kind("storage.k8s.io", "StorageClass");
    public static final Kind CSI_NODE = new Kind("storage.k8s.io", "CSINode");
    public static final Kind CSI_DRIVER = new Kind("storage.k8s.io", "CSIDriver");
    public static final Kind CSI_STORAGE_CAPACITY = new Kind("storage.k8s.io", "CSIStorageCapacity");
    public static final Kind VOLUME_ATTACHMENT = new Kind("storage.k8s.io", "VolumeAttachment");
    public static final Kind DEVICE_CLASS = new Kind("resource.k8s.io", "DeviceClass");
    public static final Kind RESOURCE_SLICE = new Kind("resource.k8s.io", "ResourceSlice");
    public static final Kind RESOURCE_CLAIM = new Kind("resource.k8s.io", "ResourceClaim");
    public static final Kind RESOURCE_CLAIM_TEMPLATE = new Kind("resource.k8s.io", "ResourceClaimTemplate");
    public static final Kind DEVICE_TAINT_RULE = new Kind("resource.k8s.io", "DeviceTaintRule");
    public static final Kind POD_DISRUPTION_BUDGET = new Kind("policy", "PodDisruptionBudget");
    public static final Kind NODE_POOL = new Kind("karpenter.sh", "NodePool");
    public static final Kind NODE_OVERLAY = new Kind("karpenter.sh", "NodeOverlay");
    public static final Kind EC2_NODE_CLASS = new Kind("karpenter.k8s.aws", "EC2NodeClass");
    public static final Kind COMPUTE_CLASS = new Kind("cloud.google.com", "ComputeClass");
    public static final Kind OPENSHIFT_MACHINE_SET = new Kind("machine.openshift.io", "MachineSet");
    public static final Kind MACHINE_DEPLOYMENT = new Kind("cluster.x-k8s.io", "MachineDeployment");
    public static final Kind MACHINE_SET = new Kind("cluster.x-k8s.io", "MachineSet");
    public static final Kind MACHINE_POOL = new Kind("cluster.x-k8s.io", "MachinePool");
    public static final Kind ROLE_BINDING = new Kind("rbac.authorization.k8s.io", "RoleBinding");
    public static final Kind SECRET = new Kind("", "Secret");
    public static final Kind CONFIG_MAP = new Kind("", "ConfigMap");
    public static final Kind MUTATING_WEBHOOK_CONFIGURATION =
            new Kind("admissionregistration.k8s.io", "MutatingWebhookConfiguration");

    @Override
    public int compareTo(Kind other) {
        return title.equals(other.title) ? group.compareTo(other.group) : title.compareTo(other.title);
    }
}
