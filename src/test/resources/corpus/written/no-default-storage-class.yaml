cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: fast}, provisioner: disk.example}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
workload: |
  # The claim names no class and the cluster has no default, so it never binds.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: db
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: db
    template:
      metadata:
        labels:
          app: db
      spec:
        volumes:
          - name: data
            persistentVolumeClaim:
              claimName: data
        containers:
          - name: main
            image: registry.example/app:1
mentions: [data, default]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:15:15Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:15:16Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: fast, creationTimestamp: '2026-12-25T11:15:16Z'}, provisioner: disk.example, reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data, namespace: shop, creationTimestamp: '2026-12-25T11:15:16Z'}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeMode: Filesystem}, status: {phase: Pending}}
