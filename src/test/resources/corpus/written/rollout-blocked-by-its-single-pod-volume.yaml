cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOncePod], storageClassName: manual, csi: {driver: disk.csi.example, volumeHandle: d1}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data, namespace: shop}, spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 10Gi}}, storageClassName: manual}}
before: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 1
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}}]
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
workload: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 1
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:2', resources: {requests: {cpu: 100m}}}]
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
mentions: [ReadWriteOncePod]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: 2 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T13:01:54Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T13:02:24Z', labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T13:02:24Z', labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T13:01:47Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T13:01:47Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: manual, creationTimestamp: '2026-12-25T13:02:24Z'}, provisioner: kubernetes.io/no-provisioner, reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, creationTimestamp: '2026-12-25T13:02:24Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d1}, accessModes: [ReadWriteOncePod], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T13:02:25Z'}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data, namespace: shop, creationTimestamp: '2026-12-25T13:02:24Z', annotations: {pv.kubernetes.io/bind-completed: 'yes', pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 10Gi}}, volumeName: d1, storageClassName: manual, volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOncePod], capacity: {storage: 10Gi}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-5f4b77cd8b-5fv82, generateName: web-5f4b77cd8b-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:02:28Z', labels: {app: web, pod-template-hash: 5f4b77cd8b}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5f4b77cd8b, controller: true, blockOwnerDeletion: true}]}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: ReplicaSet, apiVersion: apps/v1, metadata: {name: web-5f4b77cd8b, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:02:28Z', labels: {app: web, pod-template-hash: 5f4b77cd8b}, annotations: {deployment.kubernetes.io/desired-replicas: '1', deployment.kubernetes.io/max-replicas: '2', deployment.kubernetes.io/revision: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {replicas: 1, selector: {matchLabels: {app: web, pod-template-hash: 5f4b77cd8b}}, template: {metadata: {labels: {app: web, pod-template-hash: 5f4b77cd8b}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}}, status: {replicas: 1, fullyLabeledReplicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1}}
  - {kind: Deployment, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:02:28Z', annotations: {deployment.kubernetes.io/revision: '1'}}, spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, revisionHistoryLimit: 10, progressDeadlineSeconds: 600}, status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', lastUpdateTime: '2026-12-25T13:02:28Z', lastTransitionTime: '2026-12-25T13:02:28Z', reason: MinimumReplicasAvailable, message: Deployment has minimum availability.}, {type: Progressing, status: 'True', lastUpdateTime: '2026-12-25T13:02:28Z', lastTransitionTime: '2026-12-25T13:02:28Z', reason: NewReplicaSetAvailable, message: ReplicaSet "web-5f4b77cd8b" has successfully progressed.}]}}
