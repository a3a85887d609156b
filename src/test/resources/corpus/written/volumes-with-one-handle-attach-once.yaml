cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: CSINode, apiVersion: storage.k8s.io/v1, metadata: {name: n1}, spec: {drivers: [{name: disk.example.com, nodeID: n1, allocatable: {count: 1}}]}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: v1, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: '', persistentVolumeReclaimPolicy: Retain, csi: {driver: disk.example.com, volumeHandle: h}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: v2, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: '', persistentVolumeReclaimPolicy: Retain, csi: {driver: disk.example.com, volumeHandle: h}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: a, namespace: shop}, spec: {accessModes: [ReadWriteOnce], storageClassName: '', resources: {requests: {storage: 1Gi}}, volumeName: v1}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: b, namespace: shop}, spec: {accessModes: [ReadWriteOnce], storageClassName: '', resources: {requests: {storage: 1Gi}}, volumeName: v2}}
workload: |
  # Attach limits count volume handles.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
  spec:
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - name: app
          image: registry.example/app:1
        volumes:
        - name: a
          persistentVolumeClaim:
            claimName: a
        - name: b
          persistentVolumeClaim:
            claimName: b
    selector:
      matchLabels:
        app: web
    replicas: 1

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 1
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:32Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:32Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:39:00Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: CSINode, apiVersion: storage.k8s.io/v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:39:00Z'}, spec: {drivers: [{name: disk.example.com, nodeID: n1, allocatable: {count: 1}}]}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: v1, creationTimestamp: '2026-12-25T16:39:00Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.example.com, volumeHandle: h}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: a, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, volumeMode: Filesystem}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T16:39:01Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: v2, creationTimestamp: '2026-12-25T16:39:00Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.example.com, volumeHandle: h}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: b, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, volumeMode: Filesystem}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T16:39:01Z'}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: a, namespace: shop, creationTimestamp: '2026-12-25T16:39:01Z', annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: v1, storageClassName: '', volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: b, namespace: shop, creationTimestamp: '2026-12-25T16:39:01Z', annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: v2, storageClassName: '', volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
