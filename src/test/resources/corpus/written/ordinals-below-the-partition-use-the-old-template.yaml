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
          resources:
            requests:
              cpu: '1'
    selector:
      matchLabels:
        app: web
    replicas: 0
    serviceName: web
workload: |
  # Missing ordinals below the partition are made from the current revision.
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
              cpu: '8'
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        partition: 2
    selector:
      matchLabels:
        app: web
    replicas: 2
    serviceName: web

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 2
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:33Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:33Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:38:33Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: Node, apiVersion: v1, metadata: {name: n2, creationTimestamp: '2026-12-25T16:38:33Z', labels: {kubernetes.io/hostname: n2}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: ControllerRevision, apiVersion: apps/v1, metadata: {name: web-65b59549f9, namespace: shop, creationTimestamp: '2026-12-25T16:38:33Z', labels: {app: web, controller.kubernetes.io/hash: 65b59549f9}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true, blockOwnerDeletion: true}]}, data: {spec: {template: {$patch: replace, metadata: {labels: {app: web}}, spec: {containers: [{image: 'registry.example/app:1', imagePullPolicy: IfNotPresent, name: app, resources: {requests: {cpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, revision: 1}
  - {kind: StatefulSet, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:33Z'}, spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, serviceName: web, podManagementPolicy: OrderedReady, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}}, revisionHistoryLimit: 10, persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}}, status: {observedGeneration: 1, replicas: 0, currentRevision: web-65b59549f9, updateRevision: web-65b59549f9, collisionCount: 0, availableReplicas: 0}}
