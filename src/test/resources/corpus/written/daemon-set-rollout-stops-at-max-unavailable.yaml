cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '1', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}, status: {allocatable: {cpu: '1', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n3, labels: {kubernetes.io/hostname: n3}}, status: {allocatable: {cpu: '1', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n4, labels: {kubernetes.io/hostname: n4}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
before: |
  apiVersion: apps/v1
  kind: DaemonSet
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
          resources:
            requests:
              cpu: 100m
    selector:
      matchLabels:
        app: web
workload: |
  # One pod that does not fit stops the rollout.
  apiVersion: apps/v1
  kind: DaemonSet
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
          resources:
            requests:
              cpu: '2'
    selector:
      matchLabels:
        app: web

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 4
  placed: 0
  schedulerMessage: '0/4 nodes are available: 1 Insufficient cpu, 3 node(s) didn''t satisfy plugin(s) [NodeAffinity]. no new claims to deallocate, preemption: 0/4 nodes are available: 4 Preemption is not helpful for scheduling.'
  comparesMessage: false
  placedOnIdleCluster: 1
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:32Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:32Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:38:31Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '1', memory: 16Gi, pods: '110'}, allocatable: {cpu: '1', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T16:38:31Z', labels: {kubernetes.io/hostname: n2}}, spec: {}, status: {capacity: {cpu: '1', memory: 16Gi, pods: '110'}, allocatable: {cpu: '1', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n3, creationTimestamp: '2026-12-25T16:38:31Z', labels: {kubernetes.io/hostname: n3}}, spec: {}, status: {capacity: {cpu: '1', memory: 16Gi, pods: '110'}, allocatable: {cpu: '1', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n4, creationTimestamp: '2026-12-25T16:38:31Z', labels: {kubernetes.io/hostname: n4}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-crjzn, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:32Z', labels: {app: web, controller-revision-hash: 6dd9448598, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n2, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n2]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-l29lv, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:32Z', labels: {app: web, controller-revision-hash: 6dd9448598, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n4, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n4]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-rd79m, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:32Z', labels: {app: web, controller-revision-hash: 6dd9448598, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n3, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n3]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-wfplv, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:32Z', labels: {app: web, controller-revision-hash: 6dd9448598, pod-template-generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}, {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}, {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: ControllerRevision, apiVersion: apps/v1, metadata: {name: web-6dd9448598, namespace: shop, creationTimestamp: '2026-12-25T16:38:32Z', labels: {app: web, controller-revision-hash: 6dd9448598}, annotations: {deprecated.daemonset.template.generation: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: web, controller: true, blockOwnerDeletion: true}]}, data: {spec: {template: {$patch: replace, metadata: {labels: {app: web}}, spec: {containers: [{image: 'registry.example/app:1', imagePullPolicy: IfNotPresent, name: app, resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, revision: 1}
  - {kind: DaemonSet, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:32Z', annotations: {deprecated.daemonset.template.generation: '1'}}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 100m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 1, maxSurge: 0}}, revisionHistoryLimit: 10}, status: {currentNumberScheduled: 4, numberMisscheduled: 0, desiredNumberScheduled: 4, numberReady: 4, observedGeneration: 1, updatedNumberScheduled: 4, numberAvailable: 4}}
