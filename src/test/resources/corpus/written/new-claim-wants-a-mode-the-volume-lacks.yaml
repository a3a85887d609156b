cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: shared-1}, spec: {capacity: {storage: 20Gi}, accessModes: [ReadWriteMany], persistentVolumeReclaimPolicy: Retain, storageClassName: manual, hostPath: {path: /srv/shared-1}}}
workload: |
  # A claim applied with its pod asks for single-node access, while the one hand-made volume lists only multi-node access.
  ---
  kind: PersistentVolumeClaim
  apiVersion: v1
  metadata:
    name: coordinator-data
    namespace: shop
  spec:
    storageClassName: manual
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
  ---
  kind: Pod
  apiVersion: v1
  metadata:
    name: coordinator
    namespace: shop
  spec:
    volumes:
      - name: data
        persistentVolumeClaim:
          claimName: coordinator-data
    containers:
      - name: coordinator
        image: registry.example/app:1
        volumeMounts:
          - mountPath: "/data"
            name: data
mentions: [coordinator-data]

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
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:20:19Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:20:19Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual, creationTimestamp: '2026-12-25T11:20:19Z'}, provisioner: kubernetes.io/no-provisioner, reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: shared-1, creationTimestamp: '2026-12-25T11:20:19Z'}, spec: {capacity: {storage: 20Gi}, hostPath: {path: /srv/shared-1, type: ''}, accessModes: [ReadWriteMany], persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T11:20:19Z'}}
