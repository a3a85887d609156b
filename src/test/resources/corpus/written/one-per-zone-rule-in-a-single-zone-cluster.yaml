cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64, topology.kubernetes.io/zone: zone-a}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64, topology.kubernetes.io/zone: zone-a}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64, topology.kubernetes.io/zone: zone-a}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-4, labels: {kubernetes.io/hostname: worker-4, kubernetes.io/os: linux, kubernetes.io/arch: amd64, topology.kubernetes.io/zone: zone-a}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
workload: |
  # Three replicas keep apart by zone rather than by host, and all four nodes share one zone.
  ---
  # Source: bridge/templates/deployment.yaml
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: bridge
    namespace: shop
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: bridge
    template:
      metadata:
        labels:
          app: bridge
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  app: bridge
              topologyKey: topology.kubernetes.io/zone
        containers:
        - name: main
          image: registry.example/app:1
mentions: [topology.kubernetes.io/zone]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 1
  schedulerMessage: '0/4 nodes are available: 4 node(s) didn''t match pod anti-affinity rules. no new claims to deallocate, preemption: 0/4 nodes are available: 4 No preemption victims found for incoming pod.'
  comparesMessage: false
  placedOnIdleCluster: 1
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:20:41Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, topology.kubernetes.io/zone: zone-a}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:20:41Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, topology.kubernetes.io/zone: zone-a}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:20:41Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, topology.kubernetes.io/zone: zone-a}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-4, creationTimestamp: '2026-12-25T11:20:41Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-4, kubernetes.io/os: linux, topology.kubernetes.io/zone: zone-a}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
