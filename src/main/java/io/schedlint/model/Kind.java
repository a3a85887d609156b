package io.schedlint.model;

/** The kinds of object that scheduling depends on. */
public enum Kind {
    NODE("Node"),
    POD("Pod"),
    NAMESPACE("Namespace"),
    RESOURCE_QUOTA("ResourceQuota"),
    LIMIT_RANGE("LimitRange"),
    DEPLOYMENT("Deployment"),
    REPLICA_SET("ReplicaSet"),
    STATEFUL_SET("StatefulSet"),
    DAEMON_SET("DaemonSet"),
    JOB("Job"),
    CRON_JOB("CronJob"),
    PRIORITY_CLASS("PriorityClass"),
    RUNTIME_CLASS("RuntimeClass"),
    PERSISTENT_VOLUME("PersistentVolume"),
    PERSISTENT_VOLUME_CLAIM("PersistentVolumeClaim"),
    STORAGE_CLASS("StorageClass"),
    CSI_NODE("CSINode"),
    CSI_DRIVER("CSIDriver"),
    CSI_STORAGE_CAPACITY("CSIStorageCapacity"),
    VOLUME_ATTACHMENT("VolumeAttachment"),
    POD_DISRUPTION_BUDGET("PodDisruptionBudget"),
    NODE_POOL("NodePool"),
    MACHINE_DEPLOYMENT("MachineDeployment"),
    MACHINE_SET("MachineSet"),
    MACHINE_POOL("MachinePool"),
    /** Only cluster-autoscaler's status. */
    CONFIG_MAP("ConfigMap"),
    MUTATING_WEBHOOK_CONFIGURATION("MutatingWebhookConfiguration");

    private final String title;

    Kind(String title) {
        this.title = title;
    }

    /** As a manifest spells it. */
    public String title() {
        return title;
    }
}
