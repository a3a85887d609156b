cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, pool: gpu}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: 15890m, memory: 120Gi, pods: '110', nvidia.com/gpu: '1'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux, pool: gpu}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: 15890m, memory: 120Gi, pods: '110', nvidia.com/gpu: '1'}}}
workload: |
  # The selector picks the dedicated nodes, and the toleration has the wrong value.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: inference
    namespace: shop
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: inference
    template:
      metadata:
        labels:
          app: inference
      spec:
        nodeSelector:
          pool: gpu
        tolerations:
          - key: dedicated
            value: "true"
            effect: NoSchedule
        containers:
          - name: main
            image: registry.example/app:1
mentions: [dedicated=gpu]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 0
  schedulerMessage: '0/4 nodes are available: 2 node(s) didn''t match Pod''s node affinity/selector, 2 node(s) had untolerated taint(s). no new claims to deallocate, preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:16:07Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:16:07Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, creationTimestamp: '2026-12-25T11:16:07Z', labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, pool: gpu}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {capacity: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, allocatable: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, creationTimestamp: '2026-12-25T11:16:07Z', labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux, pool: gpu}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {capacity: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, allocatable: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
