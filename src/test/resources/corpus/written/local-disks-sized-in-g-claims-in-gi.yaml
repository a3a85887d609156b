cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: local-storage}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: disk-1}, spec: {capacity: {storage: 100Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: local-storage, local: {path: /mnt/disks/disk-1}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: disk-2}, spec: {capacity: {storage: 100G}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: local-storage, local: {path: /mnt/disks/disk-2}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: disk-3}, spec: {capacity: {storage: 100G}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: local-storage, local: {path: /mnt/disks/disk-3}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]}]}}}}
workload: |
  # Three brokers claim 100Gi each, and two of the three hand-made local volumes were declared as 100G.
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: broker
    namespace: shop
  spec:
    serviceName: broker
    replicas: 3
    podManagementPolicy: Parallel
    selector:
      matchLabels:
        app: broker
    template:
      metadata:
        labels:
          app: broker
      spec:
        containers:
        - name: broker
          image: registry.example/app:1
          volumeMounts:
          - name: log
            mountPath: /var/lib/broker
    volumeClaimTemplates:
    - metadata:
        name: log
      spec:
        accessModes: [ "ReadWriteOnce" ]
        storageClassName: local-storage
        resources:
          requests:
            storage: 100Gi

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 1
  schedulerMessage: '0/3 nodes are available: 3 node(s) didn''t find available persistent volumes to bind. no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
  comparesMessage: false
  placedOnIdleCluster: 1
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:19:53Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:19:53Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:19:53Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: local-storage, creationTimestamp: '2026-12-25T11:19:53Z'}, provisioner: kubernetes.io/no-provisioner, reclaimPolicy: Delete, volumeBindingMode: WaitForFirstConsumer}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: disk-1, creationTimestamp: '2026-12-25T11:19:53Z'}, spec: {capacity: {storage: 100Gi}, local: {path: /mnt/disks/disk-1}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: local-storage, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]}]}}}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T11:19:53Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: disk-2, creationTimestamp: '2026-12-25T11:19:53Z'}, spec: {capacity: {storage: 100G}, local: {path: /mnt/disks/disk-2}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: local-storage, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}]}}}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T11:19:53Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: disk-3, creationTimestamp: '2026-12-25T11:19:53Z'}, spec: {capacity: {storage: 100G}, local: {path: /mnt/disks/disk-3}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: local-storage, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]}]}}}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T11:19:53Z'}}
