cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, spec: {taints: [{key: capacity, value: spot, effect: PreferNoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, spec: {taints: [{key: capacity, value: spot, effect: PreferNoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
workload: |
  # All nodes carry a soft spot-capacity taint and the workload has no toleration for it.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: thumbnails
    namespace: shop
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: thumbnails
    template:
      metadata:
        labels:
          app: thumbnails
      spec:
        containers:
        - name: thumbnails
          image: registry.example/app:1

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 3
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:18:36Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {taints: [{key: capacity, value: spot, effect: PreferNoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:18:36Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {taints: [{key: capacity, value: spot, effect: PreferNoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
