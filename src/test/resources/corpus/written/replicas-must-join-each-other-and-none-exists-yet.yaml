cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
workload: |
  # Every replica must share a node with another replica of itself, and so far there is none.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: shared-memory
    namespace: shop
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: shared-memory
    template:
      metadata:
        labels:
          app: shared-memory
      spec:
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels: {app: shared-memory}
              topologyKey: kubernetes.io/hostname
        containers:
        - name: worker
          image: registry.example/app:1
          resources:
            requests: {cpu: 250m, memory: 256Mi}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 3
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:21:13Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:21:13Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:21:13Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
