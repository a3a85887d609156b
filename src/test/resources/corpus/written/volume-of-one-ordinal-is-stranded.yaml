cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d0, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d0}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [gone]}]}]}}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d1}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d2, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d2}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data-web-0, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, storageClassName: manual, volumeName: d0}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data-web-1, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, storageClassName: manual, volumeName: d1}}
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
    podManagementPolicy: Parallel
    volumeClaimTemplates:
      - metadata: {name: data}
        spec:
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 10Gi}}
          storageClassName: manual
mentions: [gone]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 2
  schedulerMessage: '0/2 nodes are available: 2 node(s) didn''t match PersistentVolume''s node affinity. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  comparesMessage: false
  placedOnIdleCluster: 2
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T13:01:54Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T13:06:48Z', labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T13:06:48Z', labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T13:01:47Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T13:01:47Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual, creationTimestamp: '2026-12-25T13:06:48Z'}, provisioner: kubernetes.io/no-provisioner, reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d0, creationTimestamp: '2026-12-25T13:06:48Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d0}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data-web-0, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [gone]}]}]}}}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T13:06:48Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, creationTimestamp: '2026-12-25T13:06:48Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d1}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data-web-1, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T13:06:49Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d2, creationTimestamp: '2026-12-25T13:06:48Z'}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d2}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Available, lastPhaseTransitionTime: '2026-12-25T13:06:48Z'}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data-web-0, namespace: shop, creationTimestamp: '2026-12-25T13:06:48Z', annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: d0, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data-web-1, namespace: shop, creationTimestamp: '2026-12-25T13:06:48Z', annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: d1, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
