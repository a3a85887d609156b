cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-4, labels: {kubernetes.io/hostname: general-4, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 15890m, memory: 120Gi, pods: '110', nvidia.com/gpu: '1'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 15890m, memory: 120Gi, pods: '110', nvidia.com/gpu: '1'}}}
workload: |
  # The nodes have GPUs, but nothing writes the product label that the selector asks for.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: inference
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: inference
    template:
      metadata:
        labels:
          app: inference
      spec:
        nodeSelector:
          nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
        containers:
          - name: main
            image: registry.example/app:1
            resources:
              limits:
                nvidia.com/gpu: "1"
mentions: [nvidia.com/gpu.product]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/6 nodes are available: 6 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:14:41Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:14:41Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, creationTimestamp: '2026-12-25T11:14:41Z', labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-4, creationTimestamp: '2026-12-25T11:14:41Z', labels: {kubernetes.io/hostname: general-4, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, creationTimestamp: '2026-12-25T11:14:41Z', labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, allocatable: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, creationTimestamp: '2026-12-25T11:14:41Z', labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, allocatable: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
