cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: platform-high}, value: 100000}
workload: |
  # An operator's chart names a priority class that older clusters received at boot and this one never did.
  ---
  # Source: release-operator/templates/priorityclass.yaml

  ---
  # Source: release-operator/templates/deployment.yaml
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: release-operator
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: release-operator
    template:
      metadata:
        labels:
          app: release-operator
      spec:
        priorityClassName: platform-critical
        containers:
        - name: operator
          image: registry.example/app:1
mentions: [platform-critical]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  refusal: 'Error creating: pods "release-operator-6fc987f789-" is forbidden: no PriorityClass with name platform-critical was found'
  placedOnIdleCluster: 0
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:20:55Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:20:55Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: platform-high, generation: 1, creationTimestamp: '2026-12-25T11:20:55Z'}, value: 100000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
