cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: compute-1, labels: {kubernetes.io/hostname: compute-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 15890m, memory: 14Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: memory-1, labels: {kubernetes.io/hostname: memory-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 60Gi, pods: '110'}}}
workload: |
  # One node has the CPU and another the memory; none has both.
  apiVersion: v1
  kind: Pod
  metadata:
    name: indexer
    namespace: shop
  spec:
    containers:
      - name: main
        image: registry.example/app:1
        resources:
          requests:
            cpu: "8"
            memory: "32Gi"
mentions: [cpu, memory]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: 1 Insufficient cpu, 1 Insufficient memory. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: compute-1, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/hostname: compute-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 15890m, memory: 14Gi, pods: '110'}, allocatable: {cpu: 15890m, memory: 14Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: memory-1, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/hostname: memory-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 60Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 60Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
