cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team, namespace: shop}, spec: {hard: {requests.memory: 2Gi, pods: '10'}}}
before: |
  # Two replicas that exactly fill the memory quota.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: orders
    namespace: shop
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: orders
    template:
      metadata:
        labels:
          app: orders
        annotations:
          example.com/release: "41"
      spec:
        containers:
        - name: orders
          image: registry.example/app:1
          resources:
            requests: {cpu: 200m, memory: 1Gi}
workload: |
  # A restart of two replicas that together use the namespace's whole memory quota has no room for a third pod.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: orders
    namespace: shop
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: orders
    template:
      metadata:
        labels:
          app: orders
        annotations:
          example.com/release: "42"
      spec:
        containers:
        - name: orders
          image: registry.example/app:1
          resources:
            requests: {cpu: 200m, memory: 1Gi}
mentions: [maxUnavailable]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 0
  refusal: 'Error creating: pods "orders-69dbc47b69-hrswn" is forbidden: exceeded quota: team, requested: requests.memory=1Gi, used: requests.memory=2Gi, limited: requests.memory=2Gi'
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:23:31Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:23:31Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: orders-84cf99b9d8-6mfr5, generateName: orders-84cf99b9d8-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:31Z', labels: {app: orders, pod-template-hash: 84cf99b9d8}, annotations: {example.com/release: '41'}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: orders-84cf99b9d8, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: orders, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 1Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: orders-84cf99b9d8-tnldz, generateName: orders-84cf99b9d8-, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:31Z', labels: {app: orders, pod-template-hash: 84cf99b9d8}, annotations: {example.com/release: '41'}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: orders-84cf99b9d8, controller: true, blockOwnerDeletion: true}]}, spec: {containers: [{name: orders, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 1Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: Burstable}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team, namespace: shop, creationTimestamp: '2026-12-25T11:23:31Z'}, spec: {hard: {pods: '10', requests.memory: 2Gi}}, status: {hard: {pods: '10', requests.memory: 2Gi}, used: {pods: '2', requests.memory: 2Gi}}}
  - {kind: ReplicaSet, apiVersion: apps/v1, metadata: {name: orders-84cf99b9d8, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:31Z', labels: {app: orders, pod-template-hash: 84cf99b9d8}, annotations: {deployment.kubernetes.io/desired-replicas: '2', deployment.kubernetes.io/max-replicas: '3', deployment.kubernetes.io/revision: '1'}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: orders, controller: true, blockOwnerDeletion: true}]}, spec: {replicas: 2, selector: {matchLabels: {app: orders, pod-template-hash: 84cf99b9d8}}, template: {metadata: {labels: {app: orders, pod-template-hash: 84cf99b9d8}, annotations: {example.com/release: '41'}}, spec: {containers: [{name: orders, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 1Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}}, status: {replicas: 2, fullyLabeledReplicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1}}
  - {kind: Deployment, apiVersion: apps/v1, metadata: {name: orders, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:23:31Z', annotations: {deployment.kubernetes.io/revision: '1'}}, spec: {replicas: 2, selector: {matchLabels: {app: orders}}, template: {metadata: {labels: {app: orders}, annotations: {example.com/release: '41'}}, spec: {containers: [{name: orders, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 1Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, securityContext: {}, schedulerName: default-scheduler}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, revisionHistoryLimit: 10, progressDeadlineSeconds: 600}, status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2, conditions: [{type: Available, status: 'True', lastUpdateTime: '2026-12-25T11:23:31Z', lastTransitionTime: '2026-12-25T11:23:31Z', reason: MinimumReplicasAvailable, message: Deployment has minimum availability.}, {type: Progressing, status: 'True', lastUpdateTime: '2026-12-25T11:23:31Z', lastTransitionTime: '2026-12-25T11:23:31Z', reason: NewReplicaSetAvailable, message: ReplicaSet "orders-84cf99b9d8" has successfully progressed.}]}}
