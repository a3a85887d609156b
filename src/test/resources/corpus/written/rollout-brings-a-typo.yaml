cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a, pool: general}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
before: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 4
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}}]
workload: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop}
  spec:
    replicas: 4
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}}]
        nodeSelector: {pool: genral}
mentions: [general]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 4
  placed: 0
  schedulerMessage: '0/1 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T13:36:53Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T13:39:33Z', labels: {kubernetes.io/hostname: n1, pool: general, topology.kubernetes.io/zone: a}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T13:36:46Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T13:36:46Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-5645fdd79d-644hm, generateName: web-5645fdd79d-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:39:34Z', labels: {app: web, pod-template-hash: 5645fdd79d}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5645fdd79d, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-5645fdd79d-7kl7z, generateName: web-5645fdd79d-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:39:34Z', labels: {app: web, pod-template-hash: 5645fdd79d}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5645fdd79d, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-5645fdd79d-fqgkn, generateName: web-5645fdd79d-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:39:34Z', labels: {app: web, pod-template-hash: 5645fdd79d}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5645fdd79d, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-5645fdd79d-ss2t6, generateName: web-5645fdd79d-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:39:34Z', labels: {app: web, pod-template-hash: 5645fdd79d}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5645fdd79d, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: ReplicaSet, apiVersion: apps/v1, metadata: {name: web-5645fdd79d, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:39:34Z', labels: {app: web, pod-template-hash: 5645fdd79d}, annotations: {deployment.kubernetes.io/desired-replicas: '4', deployment.kubernetes.io/max-replicas: '5', deployment.kubernetes.io/revision: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {replicas: 4, selector: {matchLabels: {app: web, pod-template-hash: 5645fdd79d}}, template: {metadata: {labels: {app: web, pod-template-hash: 5645fdd79d}}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}}, status: {replicas: 4, fullyLabeledReplicas: 4, readyReplicas: 4, availableReplicas: 4, observedGeneration: 1}}
  - {kind: Deployment, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T13:39:34Z', annotations: {deployment.kubernetes.io/revision: '1'}}, spec: {replicas: 4, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, revisionHistoryLimit: 10, progressDeadlineSeconds: 600}, status: {observedGeneration: 1, replicas: 4, updatedReplicas: 4, readyReplicas: 4, availableReplicas: 4, conditions: [{type: Available, status: 'True', lastUpdateTime: '2026-12-25T13:39:35Z', lastTransitionTime: '2026-12-25T13:39:35Z', reason: MinimumReplicasAvailable, message: Deployment has minimum availability.}, {type: Progressing, status: 'True', lastUpdateTime: '2026-12-25T13:39:35Z', lastTransitionTime: '2026-12-25T13:39:34Z', reason: NewReplicaSetAvailable, message: ReplicaSet "web-5645fdd79d" has successfully progressed.}]}}
