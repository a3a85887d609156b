cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}}}
workload: |
  # A log store's chart ships a cache sized for large machines and is installed unchanged on 8 GB nodes.
  ---
  # Source: logstore/templates/chunk-cache/statefulset.yaml
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: logstore-chunk-cache
    namespace: "shop"
    annotations:
      {}
  spec:
    podManagementPolicy: Parallel
    replicas: 1
    serviceName: logstore-chunk-cache
    selector:
      matchLabels:
        app.kubernetes.io/component: "chunk-cache"
    template:
      metadata:
        labels:
          app.kubernetes.io/component: "chunk-cache"
        annotations:
      spec:
        initContainers:
          []
        nodeSelector:
          {}
        affinity:
          {}
        topologySpreadConstraints:
          []
        containers:
          - name: cache
            image: registry.example/app:1
            resources:
              limits:
                memory: 9830Mi
              requests:
                cpu: 500m
                memory: 9830Mi
          - name: exporter
            image: registry.example/app:1
            resources:
              limits: {}
              requests: {}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/3 nodes are available: 3 Insufficient memory. no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:17:44Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 1930m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:17:44Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 1930m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:17:44Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 1930m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
