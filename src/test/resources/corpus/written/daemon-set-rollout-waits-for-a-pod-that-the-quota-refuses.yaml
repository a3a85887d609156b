cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n3, labels: {kubernetes.io/hostname: n3}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: budget, namespace: shop}, spec: {hard: {requests.cpu: '2'}}}
before: |
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: web, namespace: shop}
  spec:
    selector: {matchLabels: {app: web}}
    updateStrategy: {rollingUpdate: {maxUnavailable: 1}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - {name: app, image: registry.example/app:1, resources: {requests: {cpu: '1'}}}
workload: |
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: web, namespace: shop}
  spec:
    selector: {matchLabels: {app: web}}
    updateStrategy: {rollingUpdate: {maxUnavailable: 1}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - {name: app, image: registry.example/app:1, resources: {requests: {cpu: '500m'}}}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 0
  refusal: 'Error creating: pods "web-4bgcb" is forbidden: exceeded quota: budget, requested: requests.cpu=500m, used: requests.cpu=2, limited: requests.cpu=2'
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2027-01-01T04:56:29Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2027-01-01T04:56:29Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2027-01-01T04:56:29Z', labels: {kubernetes.io/hostname: n2}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: n3, creationTimestamp: '2027-01-01T04:56:29Z', labels: {kubernetes.io/hostname: n3}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2027-01-01T04:56:25Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2027-01-01T04:56:25Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: budget, namespace: shop, creationTimestamp: '2027-01-01T04:56:29Z'}, spec: {hard: {requests.cpu: '2'}}, status: {hard: {requests.cpu: '2'}, used: {requests.cpu: '2'}}}
  - {kind: ControllerRevision, apiVersion: apps/v1, metadata: {name: web-5487787f7f, namespace: shop, creationTimestamp: '2027-01-01T04:56:30Z', labels: {app: web, controller-revision-hash: 5487787f7f}, annotations: {deprecated.daemonset.template.generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, data: {spec: {template: {$patch: replace, metadata: {labels: {app: web}}, spec: {containers: [{image: 'registry.example/app:1', imagePullPolicy: IfNotPresent, name: app, resources: {requests: {cpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, revision: 1}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-jzht5, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2027-01-01T04:56:30Z', labels: {app: web, controller-revision-hash: 5487787f7f, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-rdmjr, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2027-01-01T04:56:30Z', labels: {app: web, controller-revision-hash: 5487787f7f, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n2, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n2]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: DaemonSet, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2027-01-01T04:56:30Z', annotations: {deprecated.daemonset.template.generation: '1'}}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 1, maxSurge: 0}}, revisionHistoryLimit: 10}, status: {currentNumberScheduled: 2, numberMisscheduled: 0, desiredNumberScheduled: 3, numberReady: 2, observedGeneration: 1, updatedNumberScheduled: 2, numberAvailable: 2, numberUnavailable: 1}}
