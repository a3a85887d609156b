cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, nodeInfo: {kubeletVersion: v1.33.4}}}
workload: |
  # Before 1.34 the API server drops pod-level resources.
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
            cpu: '8'
    selector:
      matchLabels:
        app: web
    replicas: 1

# From here on, written by bin/record.
truth:
  kubernetes: 1.33.4
  wanted: 1
  placed: 1
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:37:21Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:37:21Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:37:25Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.33.4}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:37:17Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:37:17Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
