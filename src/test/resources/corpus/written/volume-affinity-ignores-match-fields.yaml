cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: v, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: '', persistentVolumeReclaimPolicy: Retain, csi: {driver: disk.example.com, volumeHandle: v}, nodeAffinity: {required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data, namespace: shop}, spec: {accessModes: [ReadWriteOnce], storageClassName: '', resources: {requests: {storage: 1Gi}}}}
workload: |
  # A volume affinity is tried on labels only.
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
        - name: data
          persistentVolumeClaim:
            claimName: data
        nodeSelector:
          kubernetes.io/hostname: n2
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
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:33Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:33Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:38:40Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T16:38:40Z', labels: {kubernetes.io/hostname: n2}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: v, creationTimestamp: '2026-12-25T16:38:40Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.example.com, volumeHandle: v}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T16:38:41Z'}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data, namespace: shop, creationTimestamp: '2026-12-25T16:38:40Z', annotations: {pv.kubernetes.io/bind-completed: 'yes', pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: v, storageClassName: '', volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
