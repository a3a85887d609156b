cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
before: |
  # Three one-per-node proxies before the config change.
  ---
  # Source: gitops/charts/cache-ha/templates/pdb.yaml
  ---
  # Source: gitops/charts/cache-ha/templates/proxy-deployment.yaml
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: cache-proxy
    namespace: shop
    labels:
      app.kubernetes.io/managed-by: Helm
  spec:
    replicas: 3
    revisionHistoryLimit: 1
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 1
    selector:
      matchLabels:
        app: cache-proxy
    template:
      metadata:
        labels:
          app: cache-proxy
        annotations:
          checksum/config: aaaa1111
      spec:
        nodeSelector: {}
        tolerations: []
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    app: cache-proxy
                topologyKey: kubernetes.io/hostname
        containers:
          - name: proxy
            image: registry.example/app:1
            resources: {}
workload: |
  # Three one-per-node proxies are updated on three nodes, and the strategy lets one old pod go first.
  ---
  # Source: gitops/charts/cache-ha/templates/pdb.yaml
  ---
  # Source: gitops/charts/cache-ha/templates/proxy-deployment.yaml
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: cache-proxy
    namespace: shop
    labels:
      app.kubernetes.io/managed-by: Helm
  spec:
    replicas: 3
    revisionHistoryLimit: 1
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 1
    selector:
      matchLabels:
        app: cache-proxy
    template:
      metadata:
        labels:
          app: cache-proxy
        annotations:
          checksum/config: bbbb2222
      spec:
        nodeSelector: {}
        tolerations: []
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    app: cache-proxy
                topologyKey: kubernetes.io/hostname
        containers:
          - name: proxy
            image: registry.example/app:1
            resources: {}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 3
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:23:13Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:23:13Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:23:13Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: cache-proxy-df758bccc-hp9p4, generateName: cache-proxy-df758bccc-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:14Z', labels: {app: cache-proxy, pod-template-hash: df758bccc}, annotations: {checksum/config: aaaa1111}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cache-proxy-df758bccc, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-3, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: cache-proxy}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: cache-proxy-df758bccc-mm26t, generateName: cache-proxy-df758bccc-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:14Z', labels: {app: cache-proxy, pod-template-hash: df758bccc}, annotations: {checksum/config: aaaa1111}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cache-proxy-df758bccc, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: cache-proxy}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: cache-proxy-df758bccc-skgs8, generateName: cache-proxy-df758bccc-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:14Z', labels: {app: cache-proxy, pod-template-hash: df758bccc}, annotations: {checksum/config: aaaa1111}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cache-proxy-df758bccc, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: cache-proxy}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: ReplicaSet, apiVersion: apps/v1, metadata: {name: cache-proxy-df758bccc, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:14Z', labels: {app: cache-proxy, pod-template-hash: df758bccc}, annotations: {deployment.kubernetes.io/desired-replicas: '3', deployment.kubernetes.io/max-replicas: '4', deployment.kubernetes.io/revision: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: cache-proxy, controller: true, blockOwnerDeletion: true}]}, spec: {replicas: 3, selector: {matchLabels: {app: cache-proxy, pod-template-hash: df758bccc}}, template: {metadata: {labels: {app: cache-proxy, pod-template-hash: df758bccc}, annotations: {checksum/config: aaaa1111}}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: cache-proxy}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler}}}, status: {replicas: 3, fullyLabeledReplicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1}}
  - {kind: Deployment, apiVersion: apps/v1, metadata: {name: cache-proxy, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:14Z', labels: {app.kubernetes.io/managed-by: Helm}, annotations: {deployment.kubernetes.io/revision: '1'}}, spec: {replicas: 3, selector: {matchLabels: {app: cache-proxy}}, template: {metadata: {labels: {app: cache-proxy}, annotations: {checksum/config: aaaa1111}}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: cache-proxy}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 1, maxSurge: 25%}}, revisionHistoryLimit: 1, progressDeadlineSeconds: 600}, status: {observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3, conditions: [{type: Available, status: 'True', lastUpdateTime: '2026-12-25T11:23:14Z', lastTransitionTime: '2026-12-25T11:23:14Z', reason: MinimumReplicasAvailable, message: Deployment has minimum availability.}, {type: Progressing, status: 'True', lastUpdateTime: '2026-12-25T11:23:15Z', lastTransitionTime: '2026-12-25T11:23:14Z', reason: NewReplicaSetAvailable, message: ReplicaSet "cache-proxy-df758bccc" has successfully progressed.}]}}
