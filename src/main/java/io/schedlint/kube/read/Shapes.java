package io.schedlint.kube.read;

import io.schedlint.kube.json.Shape;
import io.schedlint.model.Kind;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The fields of each kind that schedlint reads. Nothing else of a stored object is built, kept or saved in a snapshot. */
final class Shapes {
    private static final String CLAIM = """
            metadata{name annotations{volume.beta.kubernetes.io/storage-class}}
            spec{storageClassName resources accessModes volumeMode volumeAttributesClassName selector volumeName}""";
    private static final String CONTAINER =
            "{name resources restartPolicy ports{containerPort hostPort hostIP protocol}}";
    private static final String POD_SPEC =
            "spec{containers" + CONTAINER + " initContainers" + CONTAINER + """
             resources overhead nodeName nodeSelector affinity tolerations topologySpreadConstraints priority priorityClassName
            preemptionPolicy runtimeClassName schedulerName schedulingGates resourceClaims{name} hostNetwork activeDeadlineSeconds
            volumes{name persistentVolumeClaim{claimName} awsElasticBlockStore{volumeID readOnly} gcePersistentDisk{pdName readOnly}
            iscsi{iqn readOnly} rbd{pool image readOnly} ephemeral{volumeClaimTemplate{""" + CLAIM + "}}}}";
    private static final String TEMPLATE =
            "template{metadata{labels annotations{" + TemplateDigest.RESTARTED_AT + "}} " + POD_SPEC + "}";
    private static final String OWNED = "deletionTimestamp ownerReferences{apiVersion kind name controller}";
    private static final String MACHINE_ANNOTATIONS = """
            cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size
            @cpu @memory @ephemeral-disk @maxPods @gpu-type @gpu-count @labels @taints""".replace("@", "capacity.cluster-autoscaler.kubernetes.io/");

    private static final Map<Kind, Shape> READ = new ConcurrentHashMap<>();
    private static final Map<Kind, Shape> KEPT = new ConcurrentHashMap<>();

    private Shapes() {}

    /** What is parsed: a workload's digest needs its whole template. */
    static Shape read(Kind kind) {
        return READ.computeIfAbsent(kind, unused -> Shape.of(fields(kind, "template", "resourceVersion")));
    }

    /** What stays in a manifest or a snapshot. */
    static Shape kept(Kind kind) {
        return KEPT.computeIfAbsent(kind, unused -> Shape.of(fields(kind, TEMPLATE, "")));
    }

    private static String fields(Kind kind, String template, String version) {
        String metadata = "metadata{name namespace " + version + " ";
        return switch (kind) {
            case NODE -> metadata + """
                    labels creationTimestamp} spec{taints{key value effect} unschedulable providerID}
                    status{allocatable capacity nodeInfo{kubeletVersion}}""";
            case POD -> metadata + "labels creationTimestamp " + OWNED + "} " + POD_SPEC + """
                     status{phase nominatedNodeName conditions{?Ready ?PodScheduled ?PodResizePending type status reason message}
                    containerStatuses{name resources{requests} allocatedResources}
                    initContainerStatuses{name resources{requests} allocatedResources}}""";
            case NAMESPACE -> metadata + """
                    labels annotations{scheduler.alpha.kubernetes.io/node-selector openshift.io/node-selector
                    scheduler.alpha.kubernetes.io/defaultTolerations}}""";
            case RESOURCE_QUOTA -> metadata + "} spec{hard scopes scopeSelector} status{hard used}";
            case LIMIT_RANGE -> metadata + "} spec{limits}";
            case DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB -> metadata + workload(template);
            case PRIORITY_CLASS -> metadata + "} value globalDefault preemptionPolicy";
            case RUNTIME_CLASS -> metadata + "} handler overhead scheduling";
            case PERSISTENT_VOLUME -> metadata + """
                    labels deletionTimestamp annotations{volume.beta.kubernetes.io/storage-class}}
                    spec{storageClassName capacity accessModes volumeMode volumeAttributesClassName nodeAffinity
                    claimRef{namespace name} csi{driver} awsElasticBlockStore{} gcePersistentDisk{} cinder{} vsphereVolume{}
                    azureDisk{} azureFile{} portworxVolume{}} status{phase}""";
            case PERSISTENT_VOLUME_CLAIM -> CLAIM + " " + metadata + """
                    creationTimestamp deletionTimestamp
                    annotations{volume.beta.kubernetes.io/storage-class pv.kubernetes.io/bind-completed
                    volume.kubernetes.io/selected-node}} status{phase}""";
            case STORAGE_CLASS -> metadata + """
                    creationTimestamp annotations{storageclass.kubernetes.io/is-default-class
                    storageclass.beta.kubernetes.io/is-default-class}} provisioner volumeBindingMode allowedTopologies""";
            case CSI_NODE -> metadata + "} spec{drivers{name allocatable}}";
            case CSI_DRIVER -> metadata + "} spec{storageCapacity}";
            case CSI_STORAGE_CAPACITY -> metadata + "} storageClassName nodeTopology maximumVolumeSize capacity";
            case VOLUME_ATTACHMENT -> metadata + "} spec{attacher nodeName source{persistentVolumeName}}";
            case POD_DISRUPTION_BUDGET ->
                metadata + "} spec{selector minAvailable maxUnavailable unhealthyPodEvictionPolicy}";
            case NODE_POOL -> metadata + """
                    deletionTimestamp} status{resources nodes conditions{?Ready type status}}
                    spec{limits replicas template{metadata{labels} spec{requirements taints startupTaints nodeClassRef}}}""";
            case MACHINE_DEPLOYMENT, MACHINE_SET, MACHINE_POOL ->
                metadata + "ownerReferences{kind} annotations{" + MACHINE_ANNOTATIONS
                        + "}} spec{replicas template{metadata{labels} spec{taints}}}";
            case CONFIG_MAP -> metadata + "} data{status}";
            case MUTATING_WEBHOOK_CONFIGURATION -> metadata + "} webhooks{name}";
        };
    }

    private static String workload(String template) {
        String job = " parallelism completions completionMode suspend " + template;
        return OWNED + " annotations{schedlint.io/ignore deprecated.daemonset.template.generation}} "
                + StoredObjects.DIGEST
                + " spec{replicas paused strategy updateStrategy podManagementPolicy ordinals" + job
                + " volumeClaimTemplates{" + CLAIM + "} jobTemplate{spec{" + job + "}}}" + """
                 status{succeeded updateRevision
                conditions{?Complete ?Failed ?ReplicaFailure ?Progressing type status reason message lastTransitionTime}}""";
    }
}
