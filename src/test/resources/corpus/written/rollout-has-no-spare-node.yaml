cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
before: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: shop
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: api
    template:
      metadata:
        labels:
          app: api
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app: api
        containers:
          - name: main
            image: registry.example/app:1
workload: |
  # Three replicas fill three nodes, so the default rolling update has nowhere to put its first new pod.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: shop
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: api
    template:
      metadata:
        labels:
          app: api
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app: api
        containers:
          - name: main
            image: registry.example/app:2
mentions: [maxUnavailable]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 0
  schedulerMessage: '0/3 nodes are available: 3 node(s) didn''t match pod anti-affinity rules. no new claims to deallocate, preemption: 0/3 nodes are available: 3 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:15:55Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:15:55Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, creationTimestamp: '2026-12-25T11:15:55Z', labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: api-57b8884f8c-5qq6c, generateName: api-57b8884f8c-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:15:56Z', labels: {app: api, pod-template-hash: 57b8884f8c}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-57b8884f8c, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: general-3, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: api}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: api-57b8884f8c-dbw5l, generateName: api-57b8884f8c-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:15:56Z', labels: {app: api, pod-template-hash: 57b8884f8c}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-57b8884f8c, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: general-2, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: api}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: api-57b8884f8c-gjssf, generateName: api-57b8884f8c-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:15:56Z', labels: {app: api, pod-template-hash: 57b8884f8c}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-57b8884f8c, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: general-1, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: api}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: ReplicaSet, apiVersion: apps/v1, metadata: {name: api-57b8884f8c, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:15:56Z', labels: {app: api, pod-template-hash: 57b8884f8c}, annotations: {deployment.kubernetes.io/desired-replicas: '3', deployment.kubernetes.io/max-replicas: '4', deployment.kubernetes.io/revision: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true, blockOwnerDeletion: true}]}, spec: {replicas: 3, selector: {matchLabels: {app: api, pod-template-hash: 57b8884f8c}}, template: {metadata: {labels: {app: api, pod-template-hash: 57b8884f8c}}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: api}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler}}}, status: {replicas: 3, fullyLabeledReplicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1}}
  - {kind: Deployment, apiVersion: apps/v1, metadata: {name: api, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:15:56Z', annotations: {deployment.kubernetes.io/revision: '1'}}, spec: {replicas: 3, selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: api}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, revisionHistoryLimit: 10, progressDeadlineSeconds: 600}, status: {observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3, conditions: [{type: Available, status: 'True', lastUpdateTime: '2026-12-25T11:15:56Z', lastTransitionTime: '2026-12-25T11:15:56Z', reason: MinimumReplicasAvailable, message: Deployment has minimum availability.}, {type: Progressing, status: 'True', lastUpdateTime: '2026-12-25T11:15:56Z', lastTransitionTime: '2026-12-25T11:15:56Z', reason: NewReplicaSetAvailable, message: ReplicaSet "api-57b8884f8c" has successfully progressed.}]}}
