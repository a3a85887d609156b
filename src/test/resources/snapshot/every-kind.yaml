# Each watched kind, with the fields that its reader asks for. The word "private" marks what no snapshot may hold.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: a, labels: {pool: gpu}, creationTimestamp: &time "2026-01-02T15:04:05Z", annotations: {note: private}}
  spec: {unschedulable: true, providerID: "aws:///private", taints: [&taint {key: k, value: v, effect: NoSchedule}]}
  status: {allocatable: {cpu: 4}, capacity: {cpu: 5}, nodeInfo: {kubeletVersion: v1.33.1, machineID: private}}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    creationTimestamp: *time
    deletionTimestamp: *time
    annotations: {pv.kubernetes.io/bind-completed: "yes", volume.kubernetes.io/selected-node: a, note: private}
  spec: &claim
    storageClassName: fast
    resources: {requests: {storage: 1Gi}}
    accessModes: [ReadWriteOnce]
    volumeMode: Block
    volumeAttributesClassName: gold
    selector: &selector {matchLabels: {app: web}, matchExpressions: [&rule {key: k, operator: In, values: [v]}]}
    volumeName: v
  status: {phase: Lost}
- apiVersion: v1
  kind: Pod
  metadata: &owned
    name: web
    namespace: shop
    labels: {app: web}
    creationTimestamp: *time
    deletionTimestamp: *time
    annotations: {schedlint.io/ignore: taint, deprecated.daemonset.template.generation: "2", note: private}
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true, uid: private}]
  spec: &pod
    containers:
    - name: main
      image: private
      env: [{name: A, value: private}]
      resources: &resources {requests: {cpu: 1}, limits: {cpu: 2}}
      ports: [{containerPort: 80}, {containerPort: 53, hostPort: 53, hostIP: 127.0.0.1, protocol: UDP}]
    initContainers: [{name: proxy, restartPolicy: Always, resources: *resources, command: [private]}]
    resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi}}
    overhead: {cpu: 10m}
    nodeSelector: {pool: gpu}
    affinity:
      nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: &nodes {nodeSelectorTerms: [{matchExpressions: [*rule]}]}}
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - &term {topologyKey: zone, labelSelector: *selector, namespaces: [a], namespaceSelector: {}, matchLabelKeys: [b]}
      podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: *term}]}
    tolerations: [*taint]
    topologySpreadConstraints: [{maxSkew: 2, topologyKey: zone, labelSelector: *selector, minDomains: 3, nodeTaintsPolicy: Honor}]
    priority: 5
    priorityClassName: high
    preemptionPolicy: Never
    runtimeClassName: kata
    schedulerName: other
    schedulingGates: [{name: gate}]
    resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
    hostNetwork: true
    activeDeadlineSeconds: 60
    volumes:
    - {name: a, persistentVolumeClaim: {claimName: data}}
    - {name: b, ephemeral: {volumeClaimTemplate: {spec: *claim}}}
    - {name: c, awsElasticBlockStore: {volumeID: vol, readOnly: true}}
    - {name: d, gcePersistentDisk: {pdName: pd, readOnly: true}}
    - {name: e, iscsi: {iqn: iqn, readOnly: true, targetPortal: private}}
    - {name: f, rbd: {pool: p, image: i, readOnly: true, user: private}}
    - {name: g, secret: {secretName: private}}
  status:
    phase: Pending
    nominatedNodeName: a
    conditions:
    - {type: Ready, status: "True"}
    - {type: PodScheduled, status: "False", message: no room}
    - {type: PodResizePending, status: "True", reason: Infeasible}
    - {type: Initialized, message: private}
    containerStatuses: [{name: main, resources: {requests: {cpu: 500m}}, allocatedResources: {cpu: 600m}, image: private}]
    initContainerStatuses: [{name: proxy, resources: {requests: {cpu: 200m}}, allocatedResources: {cpu: 300m}}]
- apiVersion: v1
  kind: Namespace
  metadata:
    name: shop
    labels: {team: a}
    annotations:
      scheduler.alpha.kubernetes.io/node-selector: pool=gpu
      scheduler.alpha.kubernetes.io/defaultTolerations: '[{"key": "k", "operator": "Exists"}]'
- {apiVersion: v1, kind: Namespace, metadata: {name: other, annotations: {openshift.io/node-selector: pool=gpu}}}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: budget}
  spec: {hard: {cpu: 4}, scopes: [BestEffort], scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: Exists}]}}
  status: {hard: {cpu: 3}, used: {cpu: 1}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: range}, spec: {limits: [{type: Container, max: {cpu: 2}, default: {cpu: 1}}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: *owned
  spec:
    replicas: 3
    paused: true
    strategy: &rolling {type: RollingUpdate, rollingUpdate: {maxSurge: 2, maxUnavailable: 10%, partition: 1}}
    template: &template {metadata: {labels: {app: web}, annotations: {kubectl.kubernetes.io/restartedAt: now, note: private}}, spec: *pod}
  status: {conditions: [{type: Progressing, status: "False", reason: Late, message: late, lastTransitionTime: *time}]}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: *owned
  spec: {replicas: 3, template: *template}
  status: {conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate, message: quota}]}
- apiVersion: v1
  kind: ReplicationController
  metadata: *owned
  spec: {replicas: 3, selector: {app: web}, template: *template}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: *owned
  spec:
    replicas: 3
    updateStrategy: *rolling
    podManagementPolicy: Parallel
    ordinals: {start: 2}
    template: *template
    volumeClaimTemplates: [{metadata: {name: data, annotations: {volume.beta.kubernetes.io/storage-class: old}}, spec: *claim}]
  status: {updateRevision: web-1}
- {apiVersion: apps/v1, kind: DaemonSet, metadata: *owned, spec: {updateStrategy: *rolling, template: *template}}
- apiVersion: batch/v1
  kind: Job
  metadata: *owned
  spec: &job {parallelism: 5, completions: 9, completionMode: Indexed, suspend: true, template: *template}
  status: {succeeded: 7}
- {apiVersion: batch/v1, kind: Job, metadata: *owned, spec: *job, status: {conditions: [{type: Complete, status: "True"}]}}
- {apiVersion: batch/v1, kind: CronJob, metadata: *owned, spec: {suspend: true, jobTemplate: {spec: {<<: *job, suspend: false}}}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 5, globalDefault: true, preemptionPolicy: Never}
- apiVersion: node.k8s.io/v1
  kind: RuntimeClass
  metadata: {name: kata}
  handler: kata
  overhead: {podFixed: {cpu: 10m}}
  scheduling: {nodeSelector: {pool: gpu}, tolerations: [*taint]}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: v, labels: {app: web}}
  spec:
    <<: *claim
    capacity: {storage: 1Gi}
    nodeAffinity: {required: *nodes}
    claimRef: {namespace: shop, name: data, uid: private}
    csi: {driver: disk.example, volumeHandle: private}
  status: {phase: Bound}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: old, deletionTimestamp: *time, annotations: {volume.beta.kubernetes.io/storage-class: old}}
  spec: {azureDisk: {diskURI: private}}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: fast, creationTimestamp: *time, annotations: {storageclass.beta.kubernetes.io/is-default-class: "true"}}
  provisioner: disk.example
  parameters: {key: private}
  volumeBindingMode: WaitForFirstConsumer
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
- {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a}, spec: {drivers: [{name: d, nodeID: private, allocatable: {count: 3}}]}}
- {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: d}, spec: {storageCapacity: true}}
- {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: c}, storageClassName: fast, nodeTopology: *selector, capacity: 2Gi, maximumVolumeSize: 1Gi}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: t}, spec: {attacher: d, nodeName: a, source: {persistentVolumeName: v}}}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: b}
  spec: {selector: *selector, minAvailable: 1, maxUnavailable: 10%, unhealthyPodEvictionPolicy: AlwaysAllow}
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: gpu, deletionTimestamp: *time}
  spec:
    limits: {cpu: 100}
    replicas: 2
    template:
      metadata: {labels: {pool: gpu}}
      spec: {requirements: [*rule], taints: [*taint], startupTaints: [*taint], nodeClassRef: {group: g, kind: K, name: c}}
  status: {resources: {cpu: 8}, nodes: 1, conditions: [{type: Ready, status: "False", message: private}]}
- &machines
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachineDeployment
  metadata:
    name: gpu
    ownerReferences: [{kind: Cluster, name: private}]
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
      capacity.cluster-autoscaler.kubernetes.io/cpu: "8"
      capacity.cluster-autoscaler.kubernetes.io/memory: 32G
      capacity.cluster-autoscaler.kubernetes.io/ephemeral-disk: 100Gi
      capacity.cluster-autoscaler.kubernetes.io/maxPods: "20"
      capacity.cluster-autoscaler.kubernetes.io/gpu-type: nvidia.com/gpu
      capacity.cluster-autoscaler.kubernetes.io/gpu-count: "2"
      capacity.cluster-autoscaler.kubernetes.io/labels: a=b
      capacity.cluster-autoscaler.kubernetes.io/taints: bare:NoExecute
  spec: {replicas: 1, template: {metadata: {labels: {node-role.kubernetes.io/gpu: ""}}, spec: {taints: [*taint], bootstrap: private}}}
- {<<: *machines, kind: MachineSet}
- {<<: *machines, kind: MachinePool}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: cluster-autoscaler-status, namespace: kube-system}
  data:
    status: "{autoscalerStatus: Running, nodeGroups: [{name: gpu, health: {cloudProviderTarget: 2, maxSize: 5}, scaleUp: private}]}"
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: m}, webhooks: [{name: h, clientConfig: {url: private}}]}
---
apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata: {name: fuse}
spec:
  requirements: [{key: karpenter.k8s.aws/instance-category, operator: In, values: [m]}]
  capacity: {smarter-devices/fuse: "1"}
  price: private
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default, generation: 2}
spec: {role: private}
status:
  subnets: [{id: private, zone: us-east-1a}]
  conditions: [{type: SubnetsReady, status: "True", observedGeneration: 2}]
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: cheap}
spec: {nodePoolAutoCreation: {enabled: true}, nodePoolConfig: {serviceAccount: private}}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  name: worker-a
  namespace: openshift-machine-api
  annotations:
    machine.openshift.io/cluster-api-autoscaler-node-group-min-size: "0"
    machine.openshift.io/cluster-api-autoscaler-node-group-max-size: "3"
    machine.openshift.io/vCPU: "4"
    machine.openshift.io/memoryMb: "16384"
    machine.openshift.io/GPU: "1"
spec:
  replicas: 0
  template: {spec: {metadata: {labels: {pool: gpu}}, providerSpec: {value: private}}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AWSMachineTemplate
metadata: {name: large, namespace: shop}
spec: {template: private}
status: {capacity: {cpu: "16", memory: 64Gi}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata: {name: large, namespace: shop}
spec: {template: private}
status: {capacity: {cpu: "16", memory: 64Gi}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachineTemplate
metadata: {name: large, namespace: shop}
spec: {template: private}
status: {capacity: {cpu: "16", memory: 64Gi}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata: {name: large, namespace: shop}
spec: {template: private}
status: {capacity: {cpu: "16", memory: 64Gi}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata: {name: large, namespace: shop}
spec: {template: private}
status: {capacity: {cpu: "16", memory: 64Gi}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: DockerMachineTemplate
metadata: {name: large, namespace: shop}
spec: {template: private}
status: {capacity: {cpu: "16", memory: 64Gi}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web, namespace: shop, annotations: {eks.amazonaws.com/role-arn: private}}
secrets: [{name: private}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: meshed, namespace: shop, labels: {kueue.x-k8s.io/queue-name: ci, team: private}}
spec:
  selector: {matchLabels: {app: meshed}}
  template:
    metadata:
      labels: {app: meshed}
      annotations: {linkerd.io/inject: enabled, vault.hashicorp.com/agent-inject-secret-db: private}
    spec:
      serviceAccountName: web
      os: {name: linux}
      securityContext: {runAsNonRoot: true, windowsOptions: {gmsaCredentialSpec: private}}
      volumes: [{name: logs, hostPath: {path: private}}]
      containers: [{name: main, image: private}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu, creationTimestamp: "2026-01-01T00:00:00Z"}
spec:
  extendedResourceName: example.com/gpu
  selectors: [{cel: {expression: device.driver == 'gpu.example.com'}}]
  config: private
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: cards}
spec:
  driver: gpu.example.com
  pool: {name: cards, generation: 3, resourceSliceCount: 1}
  perDeviceNodeSelection: true
  devices:
    - name: gpu-0
      nodeName: a
      attributes: {model: {string: t4}, numa: {int: 0}, example.com/ecc: {bool: true}, driver: {version: 1.2.3}}
      capacity: {memory: {value: 16Gi}}
      taints: [{key: hot, effect: NoSchedule, timeAdded: private}]
    - {name: gpu-1, allNodes: true, allowMultipleAllocations: true}
    - {name: gpu-2, basic: {nodeName: a, consumesCounters: [{counterSet: card, counters: private}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu, namespace: shop}
spec:
  metadata: {annotations: {note: private}}
  spec:
    devices:
      requests: [{name: gpu, firstAvailable: [{name: all, deviceClassName: gpu, allocationMode: All}, {name: two, deviceClassName: gpu, count: 2}]}]
      constraints: [{requests: [gpu/two], matchAttribute: gpu.example.com/numa}]
      config: private
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: web-gpu, namespace: shop, ownerReferences: [{apiVersion: v1, kind: Pod, name: web, controller: true}]}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, tolerations: [{key: hot, operator: Exists}]}}], config: private}}
status:
  reservedFor: [{resource: pods, name: web, uid: private}]
  devices: private
  allocation:
    devices: {results: [{request: gpu, driver: gpu.example.com, pool: cards, device: gpu-0}], config: private}
    nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata: {name: repair}
spec: {deviceSelector: {driver: gpu.example.com, pool: cards}, taint: {key: repair, effect: NoExecute}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec: {minReplicas: 2, maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, metrics: [{resource: {name: cpu, target: private}}]}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: other, namespace: shop}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: other}
  recommenders: [{name: private}]
  updatePolicy: {updateMode: Initial}
  resourcePolicy: {containerPolicies: [{containerName: '*', mode: Auto, minAllowed: {cpu: 1m}, maxAllowed: {cpu: 2}, controlledResources: [cpu], controlledValues: RequestsOnly}]}
status: {recommendation: {containerRecommendations: [{containerName: main, target: {cpu: 1}}]}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: meshed, namespace: shop, annotations: {autoscaling.keda.sh/paused: "false"}}
spec: {minReplicaCount: 2, scaleTargetRef: {name: meshed}, triggers: [{type: memory, metadata: private}]}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: general-x7k2p, labels: {karpenter.sh/nodepool: general, node.kubernetes.io/instance-type: m5.xlarge}}
status: {nodeName: gone, capacity: {cpu: "4", memory: 15155Mi}, allocatable: {cpu: 3920m, memory: 14162Mi, pods: "58"}, providerID: private}
