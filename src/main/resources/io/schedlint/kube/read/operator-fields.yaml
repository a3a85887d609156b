# For each built-in custom kind, the fields, annotations and labels that schedlint models or knows to be harmless. Any
# other makes the verdict unknown. The maps follow the resource's own, down to the levels that can change a pod, the
# number of pods or where they run. A pod template is Kubernetes' own type, and is read like any other.
#
#   known       the other keys that this map may have; a star at the end of a name stands for any text
#   domains     in annotations and labels, only the keys under these domains are the operator's business
#   "*"         each element of a list or map
#   changes     the field may change the pods in any way; the text follows its name in the finding
#   restricts   the field can only keep pods from running, so a `never` still holds
#   unless      the values with which it does neither
#   inUpdates   it has that effect only when the template of a stored resource changes
#
# podLabels are those that the operator always sets, besides the ones in workload-kinds.yaml that identify its pods.
# otherPodLabels are those that it sets to values that are not known in advance.

Rollout:
  resource:
    metadata:
      annotations:
        domains: rollout.argoproj.io rollouts.argoproj.io argo-rollouts.argoproj.io
        known: >-
          rollout.argoproj.io/revision rollout.argoproj.io/revision-history rollout.argoproj.io/desired-replicas
          rollout.argoproj.io/workload-generation
    spec:
      known: >-
        analysis minReadySeconds progressDeadlineAbort progressDeadlineSeconds replicas restartAt revisionHistoryLimit
        rollbackWindow selector template
      paused: &paused {unless: ["false"], changes: stops the operator from reconciling the resource}
      workloadRef: {known: apiVersion kind name scaleDown}
      strategy:
        known: ""
        blueGreen:
          known: >-
            abortScaleDownDelaySeconds activeMetadata activeService autoPromotionEnabled autoPromotionSeconds
            maxUnavailable postPromotionAnalysis prePromotionAnalysis previewMetadata previewReplicaCount previewService
            scaleDownDelayRevisionLimit scaleDownDelaySeconds
          antiAffinity: &betweenRevisions
            known: preferredDuringSchedulingIgnoredDuringExecution
            requiredDuringSchedulingIgnoredDuringExecution:
              inUpdates: true
              restricts: keeps the new pods off the nodes of the old ones
        canary:
          known: >-
            abortScaleDownDelaySeconds analysis canaryMetadata canaryService dynamicStableScale maxSurge maxUnavailable
            minPodsPerReplicaSet pingPong replicaProgressThreshold scaleDownDelayRevisionLimit scaleDownDelaySeconds
            stableMetadata stableService steps trafficRouting
          antiAffinity: *betweenRevisions

CloneSet:
  otherPodLabels: apps.kruise.io/* lifecycle.apps.kruise.io/*
  resource:
    metadata:
      annotations:
        domains: kruise.io
        known: apps.kruise.io/image-predownload-* kruise.io/pub-protect-operations kruise.io/related-pub
    spec:
      known: lifecycle minReadySeconds progressDeadlineSeconds replicas revisionHistoryLimit selector template volumeClaimTemplates
      scaleStrategy: {known: disablePVCReuse enablePVCReuse excludePreparingDelete maxUnavailable podsToDelete}
      updateStrategy:
        known: &cloneUpdate inPlaceUpdateStrategy maxSurge maxUnavailable priorityStrategy scatterStrategy
        type: &cloneUpdateType
          unless: [ReCreate, InPlaceIfPossible, RollingUpdate]
          inUpdates: true
          changes: keeps the running pods from being replaced
        partition: &partition {unless: ["0", 0%], inUpdates: true, changes: keeps some pods on the old template}
        paused: &pausedUpdate {unless: ["false"], inUpdates: true, changes: keeps the pods on the old template}
        rollingUpdate: {known: *cloneUpdate, podUpdatePolicy: *cloneUpdateType, partition: *partition, paused: *pausedUpdate}

DeploymentConfig:
  otherPodLabels: deployment
  resource:
    spec:
      known: minReadySeconds replicas revisionHistoryLimit selector template triggers
      paused: *paused
      test: {unless: ["false"], changes: lets its pods run only while a deployment is tested}
      strategy:
        known: activeDeadlineSeconds annotations labels recreateParams rollingParams
        type: {unless: [Rolling, Recreate], changes: leaves the pods to a custom deployer}
        resources:
          requests: &deployer {restricts: "is for the deployer pod, which must run first and which schedlint does not check"}
          limits: *deployer

ScaledJob:
  otherPodLabels: >-
    job-name controller-uid batch.kubernetes.io/* app.kubernetes.io/name app.kubernetes.io/version
    app.kubernetes.io/part-of app.kubernetes.io/managed-by
  resource:
    metadata:
      annotations:
        domains: keda.sh
        known: scaledjob.keda.sh/generation scaledjob.keda.sh/job-excluded-labels
        autoscaling.keda.sh/paused: *paused
    spec:
      known: >-
        envSourceContainerName failedJobsHistoryLimit maxReplicaCount minReplicaCount pollingInterval rollout
        rolloutStrategy scalingStrategy successfulJobsHistoryLimit triggers
      jobTargetRef:
        known: &job >-
          activeDeadlineSeconds backoffLimit backoffLimitPerIndex completionMode completions manualSelector
          maxFailedIndexes parallelism podFailurePolicy podReplacementPolicy selector successPolicy suspend template
          ttlSecondsAfterFinished
        managedBy: &jobManager
          unless: [kubernetes.io/job-controller]
          changes: &managed hands the workload to another controller, which may run its pods in another cluster

JobSet:
  otherPodLabels: job-name controller-uid batch.kubernetes.io/* jobset.sigs.k8s.io/*
  resource:
    metadata: &jobSetMetadata
      annotations:
        domains: jobset.sigs.k8s.io
        known: jobset.sigs.k8s.io/disable-in-place-restart
        alpha.jobset.sigs.k8s.io/exclusive-topology: &exclusive {restricts: gives each group of its pods its own topology domain}
        alpha.jobset.sigs.k8s.io/node-selector: {changes: gives the pods a node selector and a toleration}
    spec:
      known: coordinator failurePolicy network startupPolicy successPolicy suspend ttlSecondsAfterFinished
      managedBy: {unless: [jobset.sigs.k8s.io/jobset-controller], changes: *managed}
      volumeClaimPolicies: {restricts: "gives the pods shared PersistentVolumeClaims, which schedlint does not check"}
      replicatedJobs:
        "*":
          known: dependsOn groupName name replicas
          template:
            known: ""
            metadata: *jobSetMetadata
            spec: {known: *job, managedBy: *jobManager, template: {metadata: *jobSetMetadata}}

LeaderWorkerSet:
  otherPodLabels: >-
    statefulset.kubernetes.io/pod-name apps.kubernetes.io/pod-index controller-revision-hash
    leaderworkerset.sigs.k8s.io/group-* leaderworkerset.sigs.k8s.io/subgroup-* leaderworkerset.sigs.k8s.io/worker-index
    leaderworkerset.sigs.k8s.io/template-revision-hash
  resource:
    metadata: &groupMetadata
      annotations:
        domains: leaderworkerset.sigs.k8s.io
        known: leaderworkerset.sigs.k8s.io/experimental-recreate-group-after-start
        leaderworkerset.sigs.k8s.io/exclusive-topology: *exclusive
        leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: *exclusive
    spec:
      known: networkConfig replicas startupPolicy
      rolloutStrategy:
        known: type
        rollingUpdateConfiguration: {known: maxSurge maxUnavailable, partition: *partition}
      leaderWorkerTemplate:
        known: persistentVolumeClaimRetentionPolicy restartPolicy size subGroupPolicy volumeClaimTemplates
        leaderTemplate: {metadata: *groupMetadata}
        workerTemplate: {metadata: *groupMetadata}

RayCluster:
  otherPodLabels: &rayLabels ray.io/* batch.kubernetes.io/* job-name
  resource:
    metadata: &rayMetadata
      annotations:
        domains: ray.io
        known: >-
          ray.io/disable-provisioned-head-restart ray.io/enable-serve-service ray.io/external-storage-namespace
          ray.io/ft-enabled ray.io/gcs-ft-deletion-timeout ray.io/hash-without-replicas-and-workers-to-delete
          ray.io/initializing-timeout ray.io/kuberay-version ray.io/num-worker-groups ray.io/overwrite-container-cmd
          ray.io/cronjob-* ray.io/upgrade-strategy-recreate-hash
      # The others, such as ray.io/scheduler-name and the names of queues, are for a batch scheduler.
      labels:
        domains: ray.io volcano.sh yunikorn.apache.org kai.scheduler
        known: ray.io/originated-from-* ray.io/job-submission-mode ray.io/cronjob-name ray.io/cluster ray.io/service
    spec: &rayCluster
      known: authOptions enableInTreeAutoscaling headServiceAnnotations networkPolicy rayVersion suspend tlsOptions upgradeStrategy
      managedBy: &rayManager {unless: [ray.io/kuberay-operator], changes: *managed}
      autoscalerOptions:
        known: args command env envFrom idleTimeoutSeconds image imagePullPolicy resources securityContext upscalingMode version volumeMounts
      gcsFaultToleranceOptions:
        known: backend externalStorageNamespace redisAddress redisPassword redisUsername
        storage: {restricts: "gives the head pod a PersistentVolumeClaim, which schedlint does not check"}
      historyServerOptions:
        known: ""
        collectorOptions:
          known: env image imagePullPolicy
          resources: {restricts: is for a sidecar that only some operators add}
      # A group's resources are what Ray's own scheduler counts, and not the pod's.
      headGroupSpec: {known: enableIngress headService ingressOptions labels rayStartParams resources serviceType template}
      workerGroupSpecs:
        "*":
          known: >-
            groupName idleTimeoutSeconds labels maxReplicas minReplicas numOfHosts priority rayStartParams replicas
            resources scaleStrategy suspend template

RayJob:
  otherPodLabels: *rayLabels
  resource:
    metadata: *rayMetadata
    spec:
      known: >-
        activeDeadlineSeconds backoffLimit clusterSelector deletionPolicy deletionStrategy entrypoint entrypointNumCpus
        entrypointNumGpus entrypointResources jobId metadata preRunningDeadlineSeconds runtimeEnvYAML
        shutdownAfterJobFinishes submitterConfig submitterPodTemplate suspend ttlSecondsAfterFinished
      submissionMode: {unless: [K8sJobMode, HTTPMode, InteractiveMode, SidecarMode], changes: has a value that schedlint does not know}
      managedBy: *rayManager
      rayClusterSpec: *rayCluster

PyTorchJob:
  podLabels: {training.kubeflow.org/operator-name: pytorchjob-controller}
  otherPodLabels: training.kubeflow.org/*
  resource:
    metadata:
      annotations: {domains: training.kubeflow.org, known: ""}
    spec:
      known: nprocPerNode
      elasticPolicy: {known: maxReplicas maxRestarts metrics minReplicas nProcPerNode rdzvBackend rdzvConf rdzvHost rdzvId rdzvPort standalone}
      runPolicy:
        known: activeDeadlineSeconds backoffLimit cleanPodPolicy suspend ttlSecondsAfterFinished
        managedBy: {unless: [kubeflow.org/training-operator], changes: *managed}
        schedulingPolicy: {changes: "is for a gang scheduler, which schedlint does not simulate"}
      pytorchReplicaSpecs:
        "*": {known: replicas restartPolicy template}

Service:
  podLabels: {serving.knative.dev/configuration: "{name}"}
  otherPodLabels: app serving.knative.dev/*
  resource:
    metadata:
      annotations:
        domains: serving.knative.dev autoscaling.knative.dev
        known: serving.knative.dev/creator serving.knative.dev/lastModifier serving.knative.dev/rollout-duration serving.knative.dev/rolloutDuration
    spec:
      known: traffic
      template:
        known: ""
        metadata:
          annotations:
            domains: serving.knative.dev autoscaling.knative.dev
            known: >-
              serving.knative.dev/no-gc serving.knative.dev/progress-deadline serving.knative.dev/creator
              queue.sidecar.serving.knative.dev/resource-percentage queue.sidecar.serving.knative.dev/resourcePercentage
              queue.sidecar.serving.knative.dev/cpu-resource-* queue.sidecar.serving.knative.dev/memory-resource-*
              queue.sidecar.serving.knative.dev/ephemeral-storage-resource-*
              autoscaling.knative.dev/min-scale autoscaling.knative.dev/minScale autoscaling.knative.dev/max-scale
              autoscaling.knative.dev/maxScale autoscaling.knative.dev/initial-scale autoscaling.knative.dev/initialScale
              autoscaling.knative.dev/activation-scale autoscaling.knative.dev/class autoscaling.knative.dev/metric*
              autoscaling.knative.dev/target* autoscaling.knative.dev/window autoscaling.knative.dev/panic*
              autoscaling.knative.dev/scale-down-delay autoscaling.knative.dev/scaleDownDelay
              autoscaling.knative.dev/scale-to-zero-pod-retention-period autoscaling.knative.dev/scaleToZeroPodRetentionPeriod
        spec:
          known: >-
            affinity automountServiceAccountToken containerConcurrency containers dnsConfig dnsPolicy enableServiceLinks
            hostAliases hostIPC hostNetwork hostPID idleTimeoutSeconds imagePullSecrets initContainers nodeSelector
            priorityClassName responseStartTimeoutSeconds runtimeClassName schedulerName securityContext
            serviceAccountName shareProcessNamespace timeoutSeconds tolerations topologySpreadConstraints volumes

Cluster:
  podLabels:
    app.kubernetes.io/name: postgresql
    app.kubernetes.io/instance: "{name}"
    app.kubernetes.io/component: database
    app.kubernetes.io/managed-by: cloudnative-pg
  otherPodLabels: cnpg.io/instanceName cnpg.io/instanceRole role postgresql app.kubernetes.io/version
  resource:
    metadata:
      annotations:
        domains: cnpg.io
        known: >-
          cnpg.io/hibernation cnpg.io/coredumpFilter cnpg.io/fencedInstances cnpg.io/reloadedAt cnpg.io/skipWalArchiving
          cnpg.io/skipEmptyWalArchiveCheck cnpg.io/validation cnpg.io/forceLegacyBackup cnpg.io/passwordPassthrough
          alpha.cnpg.io/livenessPinger alpha.cnpg.io/failoverQuorum alpha.cnpg.io/enableInstancePprof
        cnpg.io/podPatch: {changes: patches the pods}
        cnpg.io/reconciliationLoop: {unless: [enabled], changes: stops the operator from reconciling the resource}
        cnpg.io/reconcilePodSpec: {unless: [enabled], inUpdates: true, changes: keeps the pods on the old template}
    spec:
      known: >-
        backup bootstrap certificates description enablePDB enableSuperuserAccess env envFrom ephemeralVolumeSource
        ephemeralVolumesSizeLimit externalClusters failoverDelay imageCatalogRef imageName imagePullPolicy
        imagePullSecrets inheritedMetadata instances livenessProbeTimeout logLevel managed maxSyncReplicas
        minSyncReplicas monitoring nodeMaintenanceWindow podSecurityContext podSelectorRefs postgresGID postgresUID
        postgresql primaryLease primaryUpdateMethod primaryUpdateStrategy priorityClassName probes
        projectedVolumeTemplate replica replicationSlots resources schedulerName seccompProfile securityContext
        serviceAccountName serviceAccountTemplate smartShutdownTimeout startDelay stopDelay superuserSecret
        switchoverDelay topologySpreadConstraints
      affinity:
        known: >-
          additionalPodAffinity additionalPodAntiAffinity enablePodAntiAffinity nodeAffinity nodeSelector
          podAntiAffinityType tolerations topologyKey
      storage: &postgresStorage {known: pvcTemplate resizeInUseVolumes size storageClass}
      walStorage: *postgresStorage
      tablespaces:
        "*": {known: name owner temporary, storage: *postgresStorage}
      plugins:
        "*":
          # The Barman Cloud plugin only adds a sidecar.
          name: {unless: [barman-cloud.cloudnative-pg.io], changes: names a plugin that may patch the pods}

Kafka:
  otherPodLabels: &strimziLabels strimzi.io/* statefulset.kubernetes.io/pod-name app.kubernetes.io/part-of
  podLabels: &strimziManager {app.kubernetes.io/managed-by: strimzi-cluster-operator}
  resource:
    metadata: &strimziMetadata
      annotations:
        domains: strimzi.io
        known: >-
          strimzi.io/kraft strimzi.io/node-pools strimzi.io/next-node-ids strimzi.io/remove-node-ids
          strimzi.io/skip-broker-scaledown-check strimzi.io/manual-rolling-update
        strimzi.io/pause-reconciliation: *paused
    spec:
      known: clientsCa clusterCa maintenanceTimeWindows
      kafka:
        known: >-
          authorization brokerRackInitImage config image jmxOptions jvmOptions listeners livenessProbe logging
          metadataVersion metricsConfig quotas readinessProbe replicas resources tieredStorage version
        rack: {known: envVarName topologyKey type}
        storage: &strimziStorage
          known: class deleteClaim id kraftMetadata selector size sizeLimit type volumeAttributesClass
          volumes:
            "*": {known: class deleteClaim id kraftMetadata selector size sizeLimit type volumeAttributesClass}
        template:
          known: >-
            bootstrapService brokersService clusterCaCert clusterRoleBinding externalBootstrapIngress
            externalBootstrapRoute externalBootstrapService initContainer jmxSecret kafkaContainer perPodIngress
            perPodRoute perPodService persistentVolumeClaim podDisruptionBudget podSet serviceAccount statefulset
          pod: &strimziPod
            known: >-
              affinity dnsConfig dnsPolicy enableServiceLinks hostAliases hostUsers imagePullSecrets metadata
              priorityClassName schedulerName securityContext terminationGracePeriodSeconds tmpDirSizeLimit tolerations
              topologySpreadConstraints volumes
            templatedVolumes: {restricts: "gives each pod volumes of its own, which schedlint does not check"}
      zookeeper:
        known: config image jmxOptions jvmOptions livenessProbe logging metricsConfig readinessProbe replicas resources
        storage: *strimziStorage
        template: {pod: *strimziPod}
      entityOperator: {known: tlsSidecar topicOperator userOperator, template: {pod: *strimziPod}}
      cruiseControl:
        known: >-
          apiUsers autoRebalance brokerCapacity config image jvmOptions livenessProbe logging metricsConfig
          readinessProbe resources tlsSidecar
        template: {pod: *strimziPod}
      kafkaExporter:
        known: >-
          enableSaramaLogging groupExcludeRegex groupRegex image livenessProbe logging readinessProbe resources
          showAllOffsets topicExcludeRegex topicRegex
        template: {pod: *strimziPod}

KafkaNodePool:
  otherPodLabels: *strimziLabels
  podLabels: *strimziManager
  resource:
    metadata: *strimziMetadata
    spec:
      known: jvmOptions replicas resources roles
      storage: *strimziStorage
      template:
        known: initContainer kafkaContainer perPodIngress perPodRoute perPodService persistentVolumeClaim podSet
        pod: *strimziPod

Prometheus:
  podLabels: {app.kubernetes.io/managed-by: prometheus-operator, operator.prometheus.io/name: "{name}"}
  otherPodLabels: &monitoringLabels >-
    statefulset.kubernetes.io/pod-name apps.kubernetes.io/pod-index controller-revision-hash app.kubernetes.io/version
    operator.prometheus.io/*
  resource:
    metadata: &monitoringMetadata
      annotations: {domains: operator.prometheus.io monitoring.coreos.com, known: operator.prometheus.io/controller-id operator.prometheus.io/version}
    spec:
      known: >-
        additionalAlertManagerConfigs additionalAlertRelabelConfigs additionalArgs additionalScrapeConfigs affinity
        alerting allowOverlappingBlocks apiserverConfig arbitraryFSAccessThroughSMs automountServiceAccountToken
        baseImage bodySizeLimit configMaps containers convertClassicHistogramsToNHCB disableCompaction dnsConfig
        dnsPolicy enableAdminAPI enableFeatures enableOTLPReceiver enableRemoteWriteReceiver enableServiceLinks
        enforcedBodySizeLimit enforcedKeepDroppedTargets enforcedLabelLimit enforcedLabelNameLengthLimit
        enforcedLabelValueLengthLimit enforcedNamespaceLabel enforcedSampleLimit enforcedTargetLimit evaluationInterval
        excludedFromEnforcement exemplars externalLabels externalUrl hostAliases hostNetwork hostUsers
        ignoreNamespaceSelectors image imagePullPolicy imagePullSecrets initContainers keepDroppedTargets labelLimit
        labelNameLengthLimit labelValueLengthLimit listenLocal logFormat logLevel maximumStartupDurationSeconds
        minReadySeconds nameEscapingScheme nameValidationScheme nodeSelector otlp overrideHonorLabels
        overrideHonorTimestamps persistentVolumeClaimRetentionPolicy podManagementPolicy podMetadata
        podMonitorNamespaceSelector podMonitorSelector podTargetLabels portName priorityClassName probeNamespaceSelector
        probeSelector prometheusExternalLabelName prometheusRulesExcludedFromEnforce query queryLogFile reloadStrategy
        remoteRead remoteWrite remoteWriteReceiverMessageVersions replicaExternalLabelName replicas resources retention
        retentionSize routePrefix ruleNamespaceSelector ruleQueryOffset ruleSelector rules runtime sampleLimit
        schedulerName scrapeClasses scrapeClassicHistograms scrapeConfigNamespaceSelector scrapeConfigSelector
        scrapeFailureLogFile scrapeInterval scrapeNativeHistograms scrapeProtocols scrapeTimeout secrets securityContext
        serviceAccountName serviceDiscoveryRole serviceMonitorNamespaceSelector serviceMonitorSelector serviceName sha
        shardRetentionPolicy shards tag targetLimit terminationGracePeriodSeconds tolerations tracingConfig tsdb version
        volumeMounts volumes walCompression web
      paused: *paused
      updateStrategy: &monitoringUpdate
        known: rollingUpdate
        type: {unless: [RollingUpdate], inUpdates: true, changes: keeps the running pods from being replaced}
      shardingStrategy:
        known: topology
        mode: {unless: [Address], changes: may tie each shard to a zone other than the one in the node selector}
      storage: &monitoringStorage {known: disableMountSubPath emptyDir ephemeral volumeClaimTemplate}
      thanos:
        known: >-
          additionalArgs baseImage blockSize getConfigInterval getConfigTimeout grpcListenLocal grpcServerTlsConfig
          httpListenLocal image listenLocal logFormat logLevel minTime objectStorageConfig objectStorageConfigFile
          readyTimeout resources sha tag tracingConfig tracingConfigFile version volumeMounts
      topologySpreadConstraints:
        "*":
          known: labelSelector matchLabelKeys maxSkew minDomains nodeAffinityPolicy nodeTaintsPolicy topologyKey whenUnsatisfiable
          additionalLabelSelectors: {unless: [OnResource, OnShard], changes: has a value that schedlint does not know}

Alertmanager:
  podLabels: {app.kubernetes.io/managed-by: prometheus-operator}
  otherPodLabels: *monitoringLabels
  resource:
    metadata: *monitoringMetadata
    spec:
      known: >-
        additionalArgs additionalPeers affinity alertmanagerConfigMatcherStrategy alertmanagerConfigNamespaceSelector
        alertmanagerConfigSelector alertmanagerConfiguration automountServiceAccountToken baseImage
        clusterAdvertiseAddress clusterGossipInterval clusterLabel clusterPeerTimeout clusterPushpullInterval clusterTLS
        configMaps configSecret containers dnsConfig dnsPolicy enableFeatures enableServiceLinks externalUrl
        forceEnableClusterMode hostAliases hostNetwork hostUsers image imagePullPolicy imagePullSecrets initContainers
        limits listenLocal logFormat logLevel minReadySeconds nodeSelector persistentVolumeClaimRetentionPolicy
        podManagementPolicy podMetadata portName priorityClassName replicas resources retention routePrefix
        schedulerName secrets securityContext serviceAccountName serviceName sha tag terminationGracePeriodSeconds
        tolerations topologySpreadConstraints version volumeMounts volumes web
      paused: *paused
      updateStrategy: *monitoringUpdate
      storage: *monitoringStorage

Elasticsearch:
  otherPodLabels: statefulset.kubernetes.io/pod-name apps.kubernetes.io/pod-index controller-revision-hash elasticsearch.k8s.elastic.co/*
  resource:
    metadata:
      annotations:
        domains: elastic.co
        known: >-
          eck.k8s.elastic.co/disable-downgrade-validation eck.k8s.elastic.co/disable-upgrade-predicates
          eck.k8s.elastic.co/downward-node-labels eck.k8s.elastic.co/es-client-timeout
          eck.k8s.elastic.co/es-observer-interval eck.k8s.elastic.co/license eck.k8s.elastic.co/orchestration-hints
          eck.k8s.elastic.co/restart-* eck.k8s.elastic.co/suspend eck.k8s.elastic.co/client-authentication-required
          eck.k8s.elastic.co/file-based-secure-settings eck.k8s.alpha.elastic.co/propagate-annotations
          elasticsearch.k8s.elastic.co/cluster-uuid elasticsearch.k8s.elastic.co/initial-master-nodes
          elasticsearch.k8s.elastic.co/managed-remote-clusters elasticsearch.k8s.elastic.co/recreate-*
          association.k8s.elastic.co/* common.k8s.elastic.co/controller-version
        eck.k8s.alpha.elastic.co/propagate-labels: {restricts: gives the pods labels that a pod affinity, anti-affinity or spread rule may use}
        eck.k8s.elastic.co/managed: {unless: ["true"], changes: stops the operator from reconciling the resource}
        eck.k8s.elastic.co/pause-orchestration: *paused
        common.k8s.elastic.co/pause: *paused
    spec:
      known: >-
        auth http image monitoring podDisruptionBudget remoteClusterServer remoteClusters revisionHistoryLimit
        secureSettings serviceAccountName transport updateStrategy version volumeClaimDeletePolicy
      nodeSets:
        "*":
          known: config count name podTemplate volumeClaimTemplates
          resources: {known: limits requests}
          zoneAwareness: {known: topologyKey zones}
