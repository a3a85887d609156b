cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d0, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d0}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d1}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d2, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d2}}}
  - {kind: CSINode, apiVersion: storage.k8s.io/v1, metadata: {name: n1}, spec: {drivers: [{name: disk.csi.example, nodeID: n1, allocatable: {count: 2}}]}}
workload: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 3
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}}]
    volumeClaimTemplates:
      - metadata: {name: data}
        spec:
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 10Gi}}
          storageClassName: manual
mentions: [disk.csi.example]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 2
  schedulerMessage: '0/1 nodes are available: 1 node(s) exceed max volume count. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.'
  comparesMessage: false
  placedOnIdleCluster: 2
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T13:01:54Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T13:04:45Z', labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T13:01:47Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T13:01:47Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: CSINode, apiVersion: storage.k8s.io/v1, metadata: {name: n1, creationTimestamp: '2026-12-25T13:04:45Z'}, spec: {drivers: [{name: disk.csi.example, nodeID: n1, allocatable: {count: 2}}]}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual, creationTimestamp: '2026-12-25T13:04:45Z'}, provisioner: kubernetes.io/no-provisioner, reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d0, creationTimestamp: '2026-12-25T13:04:45Z'}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d0}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T13:04:45Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, creationTimestamp: '2026-12-25T13:04:45Z'}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d1}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T13:04:45Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d2, creationTimestamp: '2026-12-25T13:04:45Z'}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d2}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T13:04:45Z'}}
