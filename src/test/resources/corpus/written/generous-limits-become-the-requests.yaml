cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}}}
workload: |
  # A small app sets only generous ceilings, not knowing that they will also be reserved.
  ---
  # Source: media/templates/common.yaml
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: media
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: media
    template:
      metadata:
        labels:
          app: media
      spec:
        containers:
        - name: media
          image: registry.example/app:1
          resources:
            limits:
              cpu: 4000m
              memory: 8Gi
            # requests:
            #   cpu: 10m
            #   memory: 50Mi
mentions: [limit]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: 2 Insufficient cpu, 2 Insufficient memory. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:18:57Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 1930m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:18:57Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 1930m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 1930m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
