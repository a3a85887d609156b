cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: local, csi: {driver: disk.csi.example, volumeHandle: d1}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n1]}]}]}}}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d2, labels: {}}, spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], storageClassName: local, csi: {driver: disk.csi.example, volumeHandle: d2}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n2]}]}]}}}}
before: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}}]
    volumeClaimTemplates:
      - metadata: {name: data}
        spec:
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 10Gi}}
          storageClassName: local
workload: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:2', resources: {requests: {cpu: '3'}}}]
    volumeClaimTemplates:
      - metadata: {name: data}
        spec:
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 10Gi}}
          storageClassName: local

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 2
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T13:36:53Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T13:40:14Z', labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T13:40:14Z', labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T13:36:46Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T13:36:46Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: StorageClass, apiVersion: storage.k8s.io/v1, metadata: {name: local, creationTimestamp: '2026-12-25T13:40:14Z'}, provisioner: kubernetes.io/no-provisioner, reclaimPolicy: Delete, volumeBindingMode: WaitForFirstConsumer}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d1, creationTimestamp: '2026-12-25T13:40:14Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d1}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data-web-0, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, storageClassName: local, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n1]}]}]}}}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T13:40:18Z'}}
  - {kind: PersistentVolume, apiVersion: v1, metadata: {name: d2, creationTimestamp: '2026-12-25T13:40:14Z', annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {capacity: {storage: 10Gi}, csi: {driver: disk.csi.example, volumeHandle: d2}, accessModes: [ReadWriteOnce], claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data-web-1, apiVersion: v1}, persistentVolumeReclaimPolicy: Retain, storageClassName: local, volumeMode: Filesystem, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n2]}]}]}}}, status: {phase: Bound, lastPhaseTransitionTime: '2026-12-25T13:40:19Z'}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data-web-0, namespace: shop, creationTimestamp: '2026-12-25T13:40:17Z', labels: {app: web}, annotations: {pv.kubernetes.io/bind-completed: 'yes', pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: d1, storageClassName: local, volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
  - {kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data-web-1, namespace: shop, creationTimestamp: '2026-12-25T13:40:19Z', labels: {app: web}, annotations: {pv.kubernetes.io/bind-completed: 'yes', pv.kubernetes.io/bound-by-controller: 'yes'}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: d2, storageClassName: local, volumeMode: Filesystem}, status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-0, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:40:17Z', labels: {app: web, apps.kubernetes.io/pod-index: '0', controller-revision-hash: web-df74b997, statefulset.kubernetes.io/pod-name: web-0}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-web-0}}], containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, hostname: web-0, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-1, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:40:19Z', labels: {app: web, apps.kubernetes.io/pod-index: '1', controller-revision-hash: web-df74b997, statefulset.kubernetes.io/pod-name: web-1}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-web-1}}], containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n2, securityContext: {}, hostname: web-1, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: ControllerRevision, apiVersion: apps/v1, metadata: {name: web-df74b997, namespace: shop, creationTimestamp: '2026-12-25T13:40:17Z', labels: {app: web, controller.kubernetes.io/hash: df74b997}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, data: {spec: {template: {$patch: replace, metadata: {labels: {app: web}}, spec: {containers: [{image: 'registry.example/app:1', imagePullPolicy: IfNotPresent, name: main, resources: {requests: {cpu: '3'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, revision: 1}
  - {kind: StatefulSet, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:40:17Z'}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, volumeClaimTemplates: [{kind: PersistentVolumeClaim, apiVersion: v1, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, storageClassName: local, volumeMode: Filesystem}, status: {phase: Pending}}], serviceName: '', podManagementPolicy: OrderedReady, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}}, revisionHistoryLimit: 10, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}, status: {observedGeneration: 1, replicas: 2, readyReplicas: 2, currentReplicas: 2, updatedReplicas: 2, currentRevision: web-df74b997, updateRevision: web-df74b997, collisionCount: 0, availableReplicas: 2}}
