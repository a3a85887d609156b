package io.schedlint.model.result;

import java.util.Locale;

/** The stable name of each kind of finding. */
public enum Code {
    SELECTOR_KEY("No node has the label key that the pod selects"),
    SELECTOR_VALUE("Nodes have the label key, but with other values"),
    SELECTOR_COMBINATION("No single node has all the selected labels"),
    NODE_NAME("The node that the pod names does not exist"),
    NODE_UNAVAILABLE("The pod's nodes are cordoned, not ready or starting"),
    TAINT("The pod's nodes have a taint that it does not tolerate"),
    RESOURCE_MISSING("No node offers a resource that the pod requests"),
    REQUEST_TOO_LARGE("The pod is larger than every node that it may use"),
    TOTAL_CAPACITY("The replicas together need more than their nodes have"),
    NO_ROOM("Other pods leave too little room"),
    POD_SLOTS("The nodes have reached their pod limit"),
    UNIT_SLIP("A quantity seems to have the wrong unit"),
    MISPLACED_FIELD("A scheduling field is misspelt or at the wrong level"),
    HOST_PORT("A host port is taken, or more replicas need it than there are nodes"),
    ANTI_AFFINITY("The pod's anti-affinity leaves too few nodes"),
    REPELLED("The anti-affinity of running pods keeps this pod away"),
    POD_AFFINITY("The pod's affinity to other pods cannot be met"),
    TOPOLOGY_SPREAD("A required topology spread constraint cannot be met"),
    TOPOLOGY_KEY("Nodes lack the topologyKey of a required affinity or spread rule"),
    CLAIM_MISSING("A PersistentVolumeClaim, ResourceClaim or ResourceClaimTemplate is missing, lost or being deleted"),
    CLAIM_UNBOUND("A PersistentVolumeClaim cannot get a volume"),
    DRIVER_MISSING("A storage or device driver that the pod needs has not registered"),
    VOLUME_TOPOLOGY("A volume is tied to nodes that the pod cannot use"),
    VOLUME_IN_USE("A volume that only one pod may use is taken"),
    VOLUME_LIMIT("The nodes cannot attach more volumes"),
    STORAGE_CAPACITY("The storage driver reports too little free space"),
    VOLUME_ATTACHED("A ReadWriteOnce volume is in use on another node"),
    DEVICE_SELECTOR("No device that the pod could use matches its ResourceClaim"),
    DEVICE_ERROR("A ResourceClaim causes a scheduler error, so the pod is not scheduled"),
    DEVICE_COUNT("The nodes have too few devices for a ResourceClaim"),
    DEVICE_IN_USE("The devices are in use, or a shared ResourceClaim ties the pod to other nodes"),
    DEVICE_UNAVAILABLE("The devices are tainted, or their driver has not published them all"),
    QUOTA_EXCEEDED("A ResourceQuota does not admit every pod"),
    QUOTA_UNSPECIFIED("A ResourceQuota requires a request or limit that a container lacks"),
    LIMIT_RANGE("A LimitRange refuses the pod"),
    PRIORITY_CLASS("The PriorityClass does not exist, or the pod contradicts it"),
    RUNTIME_CLASS("The RuntimeClass does not exist, or the pod contradicts it"),
    SERVICE_ACCOUNT("The pod's ServiceAccount does not exist"),
    CONFIG_MISSING("A Secret or a ConfigMap that the pod needs does not exist"),
    POD_SECURITY("The namespace's Pod Security level refuses the pod"),
    CRITICAL_PRIORITY("On GKE, a critical PriorityClass needs its own ResourceQuota"),
    INVALID_POD("The template is accepted, but its pods are not valid"),
    DRY_RUN_REFUSED("The API server refused the pod in a dry run"),
    OPERATING_SYSTEM("The pod may be scheduled on a node with another operating system"),
    RUN_AS_NON_ROOT("A container cannot start, because it has both runAsUser 0 and runAsNonRoot"),
    SYSCTL_FORBIDDEN("The kubelet does not allow a sysctl"),
    GPU_SHARING("A container asks for several shares of a GPU that is shared by MPS"),
    ID_RANGE("A user or group id is outside the range that OpenShift gave the namespace"),
    NAMESPACE_DELETED("The namespace is being deleted"),
    NAMESPACE_SELECTOR("The pod contradicts its namespace's node selector"),
    IMMUTABLE_FIELD("The API server refuses the update, because it changes an immutable field"),
    POD_RESIZE("The manifest resizes an existing pod"),
    VERTICAL_AUTOSCALER("A VerticalPodAutoscaler raises the requests of new pods"),
    ROLLOUT_DEADLOCK("The rollout keeps old pods that block the new ones"),
    NEXT_ROLLOUT("The pods fit, but their next rollout will not"),
    REPLICA_RANGE("A workload's autoscaler asks for more replicas than can run"),
    COMPETITION("Workloads that fit one by one do not fit together"),
    HELM_HOOK("A Helm hook is out of order, or does not run in this install or upgrade"),
    APPLY_ORDER("With Argo CD or Flux, a dependency is applied too late, or the workload is never applied"),
    NOT_RENDERED("A HelmRelease, Kustomization or Application was not rendered, so its workloads were not checked"),
    PREEMPTION("The pods fit only by evicting others"),
    AUTOSCALER("An autoscaler will add nodes for the pods, may add them, or will not"),
    SHARED_TEMPLATE("The pods use the template of another object"),
    POD_ALTERED("The verdict depends on how pods are changed when they are created"),
    OTHER_SCHEDULER("Another scheduler places the pod"),
    SCHEDULING_GATES("Scheduling gates hold the pod"),
    QUEUED("A queue decides when the pods run"),
    QUEUE_INACTIVE("A queue, or something that it needs, is missing or stopped"),
    QUEUE_NAMESPACE("The ClusterQueue does not admit the workload's namespace"),
    QUEUE_QUOTA("The ClusterQueue has too little quota for the workload"),
    QUEUE_FLAVOR("No flavor suits the pods, or Kueue chooses one in which they cannot run"),
    QUEUE_TOPOLOGY("The pods do not fit at once in a flavor's topology"),
    QUEUE_TURN("The workload waits its turn in a queue"),
    RESOURCE_CLAIMS("The check cannot tell whether the pod gets its devices"),
    NOT_MODELLED("The workload uses something that schedlint does not simulate"),
    VIEW_INCOMPLETE("The cluster data is stale, partly unreadable, not yet loaded or without nodes"),
    TIME_BUDGET("The check ran out of time");

    private final String summary;
    private final String title = name().toLowerCase(Locale.ROOT).replace('_', '-');

    Code(String summary) {
        this.summary = summary;
    }

    /** In kebab case, as users see it. */
    public String title() {
        return title;
    }

    public String summary() {
        return summary;
    }

    public boolean isAboutQueue() {
        return name().startsWith("QUEUE");
    }

    /** Whether unseen configuration, or a later object in the same apply, may resolve it. No mode denies for these. */
    public boolean mayResolveUnseen() {
        return switch (this) {
            case SERVICE_ACCOUNT,
                    POD_SECURITY,
                    CRITICAL_PRIORITY,
                    DRIVER_MISSING,
                    SYSCTL_FORBIDDEN,
                    GPU_SHARING,
                    ID_RANGE -> true;
            default -> false;
        };
    }
}
