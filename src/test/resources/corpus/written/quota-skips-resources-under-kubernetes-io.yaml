cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110', kubernetes.io/batch-cpu: '8000'}}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: quota, namespace: shop}, spec: {hard: {pods: '10', requests.kubernetes.io/batch-cpu: '1000'}}}
workload: |
  # Quota counts only extended resources outside kubernetes.io.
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
              kubernetes.io/batch-cpu: '1000'
            limits:
              kubernetes.io/batch-cpu: '1000'
    selector:
      matchLabels:
        app: web
    replicas: 2

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 2
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T16:36:33Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: ServiceAccount, apiVersion: v1, metadata: {name: default, namespace: shop, creationTimestamp: '2026-12-25T16:36:33Z'}}
  - {kind: Node, apiVersion: v1, metadata: {name: n1, creationTimestamp: '2026-12-25T16:38:37Z', labels: {kubernetes.io/hostname: n1}}, spec: {}, status: {capacity: {cpu: '4', kubernetes.io/batch-cpu: 8k, memory: 16Gi, pods: '110'}, allocatable: {cpu: '4', kubernetes.io/batch-cpu: 8k, memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}], nodeInfo: {kubeletVersion: v1.34.3}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T16:36:26Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: quota, namespace: shop, creationTimestamp: '2026-12-25T16:38:37Z'}, spec: {hard: {pods: '10', requests.kubernetes.io/batch-cpu: 1k}}, status: {hard: {pods: '10', requests.kubernetes.io/batch-cpu: 1k}, used: {pods: '0'}}}
