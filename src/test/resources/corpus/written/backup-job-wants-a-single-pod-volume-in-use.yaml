cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: CSIDriver, apiVersion: storage.k8s.io/v1, metadata: {name: disk.csi.example}, spec: {attachRequired: true}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: disk}, provisioner: disk.csi.example, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: cache-disk}, spec: {capacity: {storage: 8Gi}, accessModes: [ReadWriteOncePod], persistentVolumeReclaimPolicy: Retain, storageClassName: disk, claimRef: {namespace: shop, name: cache-data}, csi: {driver: disk.csi.example, volumeHandle: vol-cache-disk}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: cache-data, namespace: shop}, spec: {accessModes: [ReadWriteOncePod], storageClassName: disk, volumeName: cache-disk, resources: {requests: {storage: 8Gi}}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: cache-0, namespace: shop, labels: {app: cache}}, spec: {nodeName: worker-1, containers: [{name: main, image: 'registry.example/app:1', volumeMounts: [{name: v0, mountPath: /data/0}]}], volumes: [{name: v0, persistentVolumeClaim: {claimName: cache-data}}]}, status: {phase: Running}}
workload: |
  # A backup job mounts, read-only, a volume that only one pod may use and that the live cache already holds.
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: cache-backup
    namespace: shop
  spec:
    template:
      spec:
        restartPolicy: OnFailure
        containers:
        - name: backup
          image: registry.example/app:1
          volumeMounts:
          - {name: data, mountPath: /data, readOnly: true}
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: cache-data
            readOnly: true
mentions: [cache-0, ReadWriteOncePod]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: 2 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 1
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:17:29Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:17:29Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: CSIDriver, apiVersion: storage.k8s.io/v1, metadata: {name: disk.csi.example, creationTimestamp: '2026-12-25T11:17:29Z'}, spec: {attachRequired: true, podInfoOnMount: false, volumeLifecycleModes: [Persistent], storageCapacity: false, fsGroupPolicy: ReadWriteOnceWithFSType, requiresRepublish: false, seLinuxMount: false}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: disk, creationTimestamp: '2026-12-25T11:17:29Z'}, provisioner: disk.csi.example, reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: cache-disk, creationTimestamp: '2026-12-25T11:17:29Z'}, spec: {capacity: {storage: 8Gi}, csi: {driver: disk.csi.example, volumeHandle: vol-cache-disk}, accessModes: [ReadWriteOncePod], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: cache-data, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, storageClassName: disk, volumeMode: Filesystem}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T11:17:29Z'}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: cache-data, namespace: shop, creationTimestamp: '2026-12-25T11:17:29Z', annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 8Gi}}, volumeName: cache-disk, storageClassName: disk, volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOncePod], capacity: {storage: 8Gi}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: cache-0, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:17:29Z', labels: {app: cache}}, spec: {volumes: [{name: v0, persistentVolumeClaim: {claimName: cache-data}}], containers: [{name: main, image: 'registry.example/app:1', resources: {}, volumeMounts: [{name: v0, mountPath: /data/0}], terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: BestEffort}}
