cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-4, labels: {kubernetes.io/hostname: general-4, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team-budget, namespace: shop}, spec: {hard: {requests.cpu: '4'}}}
workload: |
  # The Deployment is accepted, and the quota silently refuses its last two pods.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: shop
  spec:
    replicas: 6
    selector:
      matchLabels:
        app: api
    template:
      metadata:
        labels:
          app: api
      spec:
        containers:
          - name: main
            image: registry.example/app:1
            resources:
              requests:
                cpu: "1"
mentions: [team-budget, requests.cpu]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 6
  placed: 4
  refusal: '(combined from similar events): Error creating: pods "api-66bf9f9cd5-srbsp" is forbidden: exceeded quota: team-budget, requested: requests.cpu=1, used: requests.cpu=4, limited: requests.cpu=4'
  placedOnIdleCluster: 4
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:15:36Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:15:36Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, creationTimestamp: '2026-12-25T11:15:36Z', labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-4, creationTimestamp: '2026-12-25T11:15:36Z', labels: {kubernetes.io/hostname: general-4, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team-budget, namespace: shop, creationTimestamp: '2026-12-25T11:15:36Z'}, spec: {hard: {requests.cpu: '4'}}, status: {hard: {requests.cpu: '4'}, used: {requests.cpu: '0'}}}
