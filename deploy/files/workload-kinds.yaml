# The operators' kinds that schedlint knows, in the form of the setting workloadKinds. The chart takes its rights and webhook
# rules from here, and the jar holds a copy. The fields that each kind may have are in operator-fields.yaml, and
# what cannot be said as data is in OperatorDefaults.
workloadKinds:
  - group: argoproj.io
    kind: Rollout
    versions: [v1alpha1]
    exact: true
    podSets:
      - template: /spec/template
        replicas: /spec/replicas
        labels: {rollouts-pod-template-hash: new}
  - group: apps.kruise.io
    kind: CloneSet
    versions: [v1beta1, v1alpha1]
    exact: true
    podSets:
      - template: /spec/template
        replicas: /spec/replicas
        volumeClaimTemplates: /spec/volumeClaimTemplates
        labels: {controller-revision-hash: new, pod-template-hash: new}
  # Not exact, since a trigger fills in the image.
  - group: apps.openshift.io
    kind: DeploymentConfig
    versions: [v1]
    podSets:
      - template: /spec/template
        replicas: /spec/replicas
        labels: {deploymentconfig: "{name}"}
  - group: keda.sh
    kind: ScaledJob
    versions: [v1alpha1]
    runs: on-demand
    exact: true
    podSets:
      - template: /spec/jobTargetRef/template
        replicas: /spec/jobTargetRef/parallelism
        atMost: /spec/jobTargetRef/completions
        labels: {scaledjob.keda.sh/name: "{name}"}
  - group: jobset.x-k8s.io
    kind: JobSet
    versions: [v1alpha2]
    runs: in-turn
    exact: true
    suspend: /spec/suspend
    finishedWhen: [Completed, Failed]
    podSets:
      - name: /spec/replicatedJobs/*/name
        template: /spec/replicatedJobs/*/template/spec/template
        replicas: /spec/replicatedJobs/*/template/spec/parallelism
        atMost: /spec/replicatedJobs/*/template/spec/completions
        times: /spec/replicatedJobs/*/replicas
        labels: {jobset.sigs.k8s.io/jobset-name: "{name}", jobset.sigs.k8s.io/replicatedjob-name: "{set}"}
  - group: leaderworkerset.x-k8s.io
    kind: LeaderWorkerSet
    versions: [v1]
    exact: true
    podSets:
      - name: leader
        template: /spec/leaderWorkerTemplate/leaderTemplate
        replicas: /spec/replicas
        volumeClaimTemplates: /spec/leaderWorkerTemplate/volumeClaimTemplates
        labels: {leaderworkerset.sigs.k8s.io/name: "{name}", leaderworkerset.sigs.k8s.io/worker-index: "0"}
      - name: worker
        template: /spec/leaderWorkerTemplate/workerTemplate
        replicas: /spec/replicas
        times: /spec/leaderWorkerTemplate/size
        volumeClaimTemplates: /spec/leaderWorkerTemplate/volumeClaimTemplates
        labels: {leaderworkerset.sigs.k8s.io/name: "{name}"}
  - group: ray.io
    kind: RayCluster
    versions: [v1]
    suspend: /spec/suspend
    podSets:
      - name: head
        template: /spec/headGroupSpec/template
        labels: {ray.io/cluster: "{name}", ray.io/node-type: head}
      - name: /spec/workerGroupSpecs/*/groupName
        template: /spec/workerGroupSpecs/*/template
        replicas: /spec/workerGroupSpecs/*/replicas
        defaultReplicas: 0
        atLeast: /spec/workerGroupSpecs/*/minReplicas
        atMost: /spec/workerGroupSpecs/*/maxReplicas
        times: /spec/workerGroupSpecs/*/numOfHosts
        labels: {ray.io/cluster: "{name}", ray.io/node-type: worker, ray.io/group: "{set}"}
  - group: ray.io
    kind: RayJob
    versions: [v1]
    runs: once
    suspend: /spec/suspend
    podSets:
      - name: head
        template: /spec/rayClusterSpec/headGroupSpec/template
        labels: {ray.io/node-type: head}
      - name: /spec/rayClusterSpec/workerGroupSpecs/*/groupName
        template: /spec/rayClusterSpec/workerGroupSpecs/*/template
        replicas: /spec/rayClusterSpec/workerGroupSpecs/*/replicas
        defaultReplicas: 0
        atLeast: /spec/rayClusterSpec/workerGroupSpecs/*/minReplicas
        atMost: /spec/rayClusterSpec/workerGroupSpecs/*/maxReplicas
        times: /spec/rayClusterSpec/workerGroupSpecs/*/numOfHosts
        labels: {ray.io/node-type: worker, ray.io/group: "{set}"}
      - name: submitter
        template: /spec/submitterPodTemplate
        labels: {batch.kubernetes.io/job-name: "{name}"}
  - group: kubeflow.org
    kind: PyTorchJob
    versions: [v1]
    runs: once
    suspend: /spec/runPolicy/suspend
    finishedWhen: [Succeeded, Failed]
    podSets:
      - template: /spec/pytorchReplicaSpecs/*/template
        replicas: /spec/pytorchReplicaSpecs/*/replicas
        labels: {training.kubeflow.org/job-name: "{name}", training.kubeflow.org/replica-type: "{set}"}
  - group: serving.knative.dev
    kind: Service
    versions: [v1]
    podSets:
      - template: /spec/template
        labels: {serving.knative.dev/service: "{name}"}
  - group: postgresql.cnpg.io
    kind: Cluster
    versions: [v1]
    podSets:
      - container: postgres
        replicas: /spec/instances
        labels: {cnpg.io/cluster: "{name}", cnpg.io/podRole: instance}
        fields:
          /metadata/labels: /spec/inheritedMetadata/labels
          /spec/containers/0/resources: /spec/resources
          /spec/nodeSelector: /spec/affinity/nodeSelector
          /spec/tolerations: /spec/affinity/tolerations
          /spec/affinity/nodeAffinity: /spec/affinity/nodeAffinity
          /spec/affinity/podAffinity: /spec/affinity/additionalPodAffinity
          /spec/affinity/podAntiAffinity: /spec/affinity/additionalPodAntiAffinity
          /spec/topologySpreadConstraints: /spec/topologySpreadConstraints
          /spec/priorityClassName: /spec/priorityClassName
          /spec/schedulerName: /spec/schedulerName
          /spec/serviceAccountName: /spec/serviceAccountName
  - group: kafka.strimzi.io
    kind: Kafka
    versions: [v1, v1beta2]
    podSets:
      - name: kafka
        container: kafka
        replicas: /spec/kafka/replicas
        defaultReplicas: 0
        labels: {strimzi.io/component-type: kafka}
        fields: {/spec/containers/0/resources: /spec/kafka/resources}
  - group: kafka.strimzi.io
    kind: KafkaNodePool
    versions: [v1, v1beta2]
    podSets:
      - container: kafka
        replicas: /spec/replicas
        labels: {strimzi.io/pool-name: "{name}", strimzi.io/kind: Kafka}
        fields: {/spec/containers/0/resources: /spec/resources}
  - group: monitoring.coreos.com
    kind: Prometheus
    resource: prometheuses
    versions: [v1]
    podSets:
      - container: prometheus
        replicas: /spec/replicas
        times: /spec/shards
        labels: {app.kubernetes.io/name: prometheus, app.kubernetes.io/instance: "{name}", prometheus: "{name}"}
        fields: &monitoring
          /metadata/labels: /spec/podMetadata/labels
          /spec/containers/0/resources: /spec/resources
          /spec/nodeSelector: /spec/nodeSelector
          /spec/affinity: /spec/affinity
          /spec/tolerations: /spec/tolerations
          /spec/topologySpreadConstraints: /spec/topologySpreadConstraints
          /spec/priorityClassName: /spec/priorityClassName
          /spec/schedulerName: /spec/schedulerName
          /spec/serviceAccountName: /spec/serviceAccountName
  - group: monitoring.coreos.com
    kind: Alertmanager
    versions: [v1]
    podSets:
      - container: alertmanager
        replicas: /spec/replicas
        labels: {app.kubernetes.io/name: alertmanager, app.kubernetes.io/instance: "{name}", alertmanager: "{name}"}
        fields: *monitoring
  - group: elasticsearch.k8s.elastic.co
    kind: Elasticsearch
    resource: elasticsearches
    versions: [v1]
    podSets:
      - name: /spec/nodeSets/*/name
        template: /spec/nodeSets/*/podTemplate
        container: elasticsearch
        replicas: /spec/nodeSets/*/count
        defaultReplicas: 0
        volumeClaimTemplates: /spec/nodeSets/*/volumeClaimTemplates
        labels:
          common.k8s.elastic.co/type: elasticsearch
          elasticsearch.k8s.elastic.co/cluster-name: "{name}"
          elasticsearch.k8s.elastic.co/statefulset-name: "{name}-es-{set}"
