cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: db-0, namespace: shop, labels: {app: db, apps.kubernetes.io/pod-index: '0'}}, spec: {containers: [{name: app, image: 'registry.example/app:1'}], nodeName: n1}}
workload: |
  # Replica i avoids shard i.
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
                  app: db
              topologyKey: kubernetes.io/hostname
              matchLabelKeys:
              - apps.kubernetes.io/pod-index
    selector:
      matchLabels:
        app: web
    replicas: 1
    serviceName: web

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/1 nodes are available: 1 node(s) didn''t match pod anti-affinity rules. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 1
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:33Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:33Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:38:19Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: db-0, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T16:38:19Z', labels: {app: db, apps.kubernetes.io/pod-index: '0'}}, spec: {containers: [{name: app, image: 'registry.example/app:1', resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: n1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}], qosClass: BestEffort}}
