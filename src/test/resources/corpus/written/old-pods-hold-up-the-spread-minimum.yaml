cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: na, labels: {kubernetes.io/hostname: na, topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: '8', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: nb, labels: {kubernetes.io/hostname: nb, topology.kubernetes.io/zone: b}}, status: {allocatable: {cpu: '1', memory: 16Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: nc, labels: {kubernetes.io/hostname: nc, topology.kubernetes.io/zone: c}}, status: {allocatable: {cpu: '8', memory: 16Gi, pods: '110'}}}
before: |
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
          resources:
            requests:
              cpu: 500m
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels:
              app: web
    selector:
      matchLabels:
        app: web
    replicas: 3
workload: |
  # Old pods in the zone that the new template cannot use keep the minimum up; doubled-up pods are removed first.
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
          resources:
            requests:
              cpu: '2'
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels:
              app: web
    selector:
      matchLabels:
        app: web
    replicas: 3

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 3
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T15:59:56Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: na, creationTimestamp: '2026-12-25T16:00:47Z', labels: {kubernetes.io/hostname: na, topology.kubernetes.io/zone: a}}, spec: {}, status: {capacity: {cpu: '8', memory: 16Gi, pods: '110'}, allocatable: {cpu: '8', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: nb, creationTimestamp: '2026-12-25T16:00:47Z', labels: {kubernetes.io/hostname: nb, topology.kubernetes.io/zone: b}}, spec: {}, status: {capacity: {cpu: '1', memory: 16Gi, pods: '110'}, allocatable: {cpu: '1', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: nc, creationTimestamp: '2026-12-25T16:00:47Z', labels: {kubernetes.io/hostname: nc, topology.kubernetes.io/zone: c}}, spec: {}, status: {capacity: {cpu: '8', memory: 16Gi, pods: '110'}, allocatable: {cpu: '8', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T15:59:32Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T15:59:31Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-58d6cbfc84-2dnqp, generateName: web-58d6cbfc84-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:00:48Z', labels: {app: web, pod-template-hash: 58d6cbfc84}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-58d6cbfc84, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 500m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: na, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-58d6cbfc84-4llwx, generateName: web-58d6cbfc84-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:00:48Z', labels: {app: web, pod-template-hash: 58d6cbfc84}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-58d6cbfc84, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 500m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: nb, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: web-58d6cbfc84-q4w7n, generateName: web-58d6cbfc84-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:00:48Z', labels: {app: web, pod-template-hash: 58d6cbfc84}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-58d6cbfc84, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 500m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: nc, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: ReplicaSet, apiVersion: apps/v1, metadata: {name: web-58d6cbfc84, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:00:48Z', labels: {app: web, pod-template-hash: 58d6cbfc84}, annotations: {deployment.kubernetes.io/desired-replicas: '3', deployment.kubernetes.io/max-replicas: '4', deployment.kubernetes.io/revision: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true, blockOwnerDeletion: true}]}, spec: {replicas: 3, selector: {matchLabels: {app: web, pod-template-hash: 58d6cbfc84}}, template: {metadata: {labels: {app: web, pod-template-hash: 58d6cbfc84}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 500m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}}}, status: {replicas: 3, fullyLabeledReplicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1}}
  - {kind: Deployment, apiVersion: apps/v1, metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:00:47Z', annotations: {deployment.kubernetes.io/revision: '1'}}, spec: {replicas: 3, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {requests: {cpu: 500m}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler, topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, revisionHistoryLimit: 10, progressDeadlineSeconds: 600}, status: {observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3, conditions: [{type: Available, status: 'True', lastUpdateTime: '2026-12-25T16:00:49Z', lastTransitionTime: '2026-12-25T16:00:49Z', reason: MinimumReplicasAvailable, message: Deployment has minimum availability.}, {type: Progressing, status: 'True', lastUpdateTime: '2026-12-25T16:00:49Z', lastTransitionTime: '2026-12-25T16:00:48Z', reason: NewReplicaSetAvailable, message: ReplicaSet "web-58d6cbfc84" has successfully progressed.}]}}
