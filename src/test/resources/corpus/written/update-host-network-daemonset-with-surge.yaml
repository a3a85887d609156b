cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
before: |
  # The host-network proxy at the previous chart version.
  ---
  # Source: proxy/templates/daemonset.yaml
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: proxy
    namespace: shop
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/name: proxy
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
    template:
      metadata:
        labels:
          app.kubernetes.io/name: proxy
          helm.sh/chart: proxy-2.0.0
      spec:
        hostNetwork: true
        containers:
        - name: proxy
          image: registry.example/app:1
          resources:
          ports:
          - name: "web"
            containerPort: 80
            protocol: "TCP"
          - name: "websecure"
            containerPort: 443
            protocol: "TCP"
workload: |
  # A host-network proxy DaemonSet is upgraded with a strategy that starts the new pod beside the old one.
  ---
  # Source: proxy/templates/daemonset.yaml
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: proxy
    namespace: shop
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/name: proxy
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
    template:
      metadata:
        labels:
          app.kubernetes.io/name: proxy
          helm.sh/chart: proxy-2.1.0
      spec:
        hostNetwork: true
        containers:
        - name: proxy
          image: registry.example/app:1
          resources:
          ports:
          - name: "web"
            containerPort: 80
            protocol: "TCP"
          - name: "websecure"
            containerPort: 443
            protocol: "TCP"
mentions: [maxSurge]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 0
  schedulerMessage: '0/3 nodes are available: 1 node(s) didn''t have free ports for the requested pod ports, 2 node(s) didn''t satisfy plugin(s) [NodeAffinity]. no new claims to deallocate, preemption: 0/3 nodes are available: 1 No preemption victims found for incoming pod, 2 Preemption is not helpful for scheduling.'
  comparesMessage: false
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:22:39Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:22:39Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:22:39Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: proxy-7sffg, generateName: proxy-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:22:40Z', labels: {app.kubernetes.io/name: proxy, controller-revision-hash: 55754c7b97, helm.sh/chart: proxy-2.0.0, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: proxy, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', ports: [{name: web, hostPort: 80, containerPort: 80, protocol: TCP}, {name: websecure, hostPort: 443, containerPort: 443, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, hostNetwork: true, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-2]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/network-unavailable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: proxy-ks6c9, generateName: proxy-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:22:40Z', labels: {app.kubernetes.io/name: proxy, controller-revision-hash: 55754c7b97, helm.sh/chart: proxy-2.0.0, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: proxy, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', ports: [{name: web, hostPort: 80, containerPort: 80, protocol: TCP}, {name: websecure, hostPort: 443, containerPort: 443, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, hostNetwork: true, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/network-unavailable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: proxy-zc8sh, generateName: proxy-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:22:40Z', labels: {app.kubernetes.io/name: proxy, controller-revision-hash: 55754c7b97, helm.sh/chart: proxy-2.0.0, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: proxy, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', ports: [{name: web, hostPort: 80, containerPort: 80, protocol: TCP}, {name: websecure, hostPort: 443, containerPort: 443, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-3, hostNetwork: true, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [worker-3]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/network-unavailable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: ControllerRevision, apiVersion: apps/v1, metadata: {name: proxy-55754c7b97, namespace: shop, creationTimestamp: '2026-12-25T11:22:40Z', labels: {app.kubernetes.io/name: proxy, controller-revision-hash: 55754c7b97, helm.sh/chart: proxy-2.0.0}, annotations: {deprecated.daemonset.template.generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: proxy, controller: true, blockOwnerDeletion: true}]}, data: {spec: {template: {$patch: replace, metadata: {labels: {app.kubernetes.io/name: proxy, helm.sh/chart: proxy-2.0.0}}, spec: {containers: [{image: 'registry.example/app:1', imagePullPolicy: IfNotPresent, name: proxy, ports: [{containerPort: 80, name: web, protocol: TCP}, {containerPort: 443, name: websecure, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, hostNetwork: true, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, revision: 1}
  - {kind: DaemonSet, apiVersion: apps/v1, metadata: {name: proxy, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:22:40Z', annotations: {deprecated.daemonset.template.generation: '1'}}, spec: {selector: {matchLabels: {app.kubernetes.io/name: proxy}}, template: {metadata: {labels: {app.kubernetes.io/name: proxy, helm.sh/chart: proxy-2.0.0}}, spec: {containers: [{name: proxy, image: 'registry.example/app:1', ports: [{name: web, containerPort: 80, protocol: TCP}, {name: websecure, containerPort: 443, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, hostNetwork: true, securityContext: {}, schedulerName: default-scheduler}}, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}, revisionHistoryLimit: 10}, status: {currentNumberScheduled: 3, numberMisscheduled: 0, desiredNumberScheduled: 3, numberReady: 3, observedGeneration: 1, updatedNumberScheduled: 3, numberAvailable: 3}}
