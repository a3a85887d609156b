package io.schedlint.model.queue;

import io.schedlint.model.Kind;
import java.util.Set;

/** The names that Kueue defines. */
public final class Kueue {
    public static final String GROUP = "kueue.x-k8s.io";
    public static final String QUEUE_LABEL = GROUP + "/queue-name";
    public static final String PRIORITY_LABEL = GROUP + "/priority-class";
    public static final String POD_GROUP_LABEL = GROUP + "/pod-group-name";
    public static final String DEFAULT_QUEUE = "default";
    public static final Set<String> SCHEDULING_GATES = Set.of(GROUP + "/admission", GROUP + "/topology");

    public static final Kind LOCAL_QUEUE = new Kind(GROUP, "LocalQueue");
    public static final Kind CLUSTER_QUEUE = new Kind(GROUP, "ClusterQueue");
    public static final Kind COHORT = new Kind(GROUP, "Cohort");
    public static final Kind RESOURCE_FLAVOR = new Kind(GROUP, "ResourceFlavor");
    public static final Kind TOPOLOGY = new Kind(GROUP, "Topology");
    public static final Kind PRIORITY_CLASS = new Kind(GROUP, "WorkloadPriorityClass");
    public static final Kind ADMISSION_CHECK = new Kind(GROUP, "AdmissionCheck");
    public static final Kind WORKLOAD = new Kind(GROUP, "Workload");
    /** Kueue reads it from a ConfigMap. */
    public static final Kind CONFIGURATION = new Kind("config." + GROUP, "Configuration");

    /** The kinds without which nothing can be said about a queue. */
    public static final Set<Kind> KINDS = Set.of(
            LOCAL_QUEUE, CLUSTER_QUEUE, COHORT, RESOURCE_FLAVOR, TOPOLOGY, PRIORITY_CLASS, ADMISSION_CHECK, WORKLOAD);

    private Kueue() {}
}
