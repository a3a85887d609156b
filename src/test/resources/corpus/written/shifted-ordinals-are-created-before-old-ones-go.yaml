cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, labels: {kubernetes.io/hostname: n2}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
before: |
  apiVersion: apps/v1
  kind: StatefulSet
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
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  app: web
              topologyKey: kubernetes.io/hostname
    selector:
      matchLabels:
        app: web
    replicas: 2
    serviceName: web
workload: |
  # In order, new ordinals must run before condemned ones are deleted.
  apiVersion: apps/v1
  kind: StatefulSet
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
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  app: web
              topologyKey: kubernetes.io/hostname
    ordinals:
      start: 2
    selector:
      matchLabels:
        app: web
    replicas: 2
    serviceName: web

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 0
  schedulerMessage: '0/2 nodes are available: 2 node(s) didn''t match pod anti-affinity rules. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:32Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:32Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:38:50Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T16:38:50Z', labels: {kubernetes.io/hostname: n2}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-0, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:51Z', labels: {app: web, apps.kubernetes.io/pod-index: '0', controller-revision-hash: web-7b595c69f4, statefulset.kubernetes.io/pod-name: web-0}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, hostname: web-0, subdomain: web, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-1, generateName: web-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:51Z', labels: {app: web, apps.kubernetes.io/pod-index: '1', controller-revision-hash: web-7b595c69f4, statefulset.kubernetes.io/pod-name: web-1}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n2, securityContext: {}, hostname: web-1, subdomain: web, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
  - {kind: ControllerRevision, apiVersion: apps/v1, metadata: {name: web-7b595c69f4, namespace: shop, creationTimestamp: '2026-12-25T16:38:51Z', labels: {app: web, controller.kubernetes.io/hash: 7b595c69f4}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, data: {spec: {template: {$patch: replace, metadata: {labels: {app: web}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}, containers: [{image: 'registry.example/app:1', imagePullPolicy: IfNotPresent, name: app, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, revision: 1}
  - {kind: StatefulSet, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:51Z'}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}, schedulerName: default-scheduler}}, serviceName: web, podManagementPolicy: OrderedReady, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}}, revisionHistoryLimit: 10, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}, status: {observedGeneration: 1, replicas: 2, readyReplicas: 2, currentReplicas: 2, updatedReplicas: 2, currentRevision: web-7b595c69f4, updateRevision: web-7b595c69f4, collisionCount: 0, availableReplicas: 2}}
