apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: training, namespace: shop, annotations: {note: private}}
spec: {clusterQueue: research, stopPolicy: Hold}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  cohortName: all
  namespaceSelector: {matchLabels: {team: research}}
  queueingStrategy: StrictFIFO
  flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: MayStopSearch}
  preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 5}}
  admissionChecksStrategy: {admissionChecks: [{name: budget, onFlavors: [a100]}]}
  resourceGroups: [{coveredResources: [cpu], flavors: [{name: a100, resources: [{name: cpu, nominalQuota: 8, borrowingLimit: 2, lendingLimit: 4}]}]}]
status:
  conditions: [{type: Active, status: "True", message: private}]
  pendingWorkloads: 1
  flavorsReservation: [{name: a100, resources: [{name: cpu, total: 1500m, borrowed: "0"}]}]
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: older}
spec: {cohort: all, admissionChecks: [budget], flavorFungibility: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: all}
spec: {parentName: root, resourceGroups: [{coveredResources: [cpu], flavors: [{name: a100, resources: [{name: cpu, nominalQuota: 8}]}]}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
spec:
  nodeLabels: {gpu: a100}
  nodeTaints: [{key: spot, value: "true", effect: NoSchedule}]
  tolerations: [{key: nvidia.com/gpu, operator: Exists}]
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec: {levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
description: private
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: budget}
spec: {controllerName: example.com/budget, parameters: {name: private}}
status: {conditions: [{type: Active, status: "True", message: private}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-sweep-1a2b3
  namespace: shop
  creationTimestamp: "2026-01-01T00:00:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep, controller: true}]
spec: {queueName: training, priority: 5, active: true, podSets: [{name: main, template: {spec: {containers: [{env: [{name: TOKEN, value: private}]}]}}}]}
status:
  conditions: [{type: Admitted, status: "True", message: private}]
  admission: {clusterQueue: research, podSetAssignments: [{name: main, count: 3, flavors: {cpu: a100}, resourceUsage: {cpu: 1500m}}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system}
data:
  other: private
  controller_manager_config.yaml: |
    apiVersion: config.kueue.x-k8s.io/v1beta2
    kind: Configuration
    leaderElection: {resourceName: private}
    manageJobsWithoutQueueName: true
    managedJobsNamespaceSelector: {matchLabels: {managed: "true"}}
    integrations: {frameworks: [batch/job, pod]}
    fairSharing: {preemptionStrategies: [LessThanInitialShare]}
    resources:
      excludeResourcePrefixes: [ephemeral-storage]
      transformations: [{input: nvidia.com/mig-1g.5gb, strategy: Replace, outputs: {example.com/credits: 10}}]
