cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team-compute, namespace: shop}, spec: {hard: {limits.cpu: '16', limits.memory: 32Gi}}}
workload: |
  # The main container is fully sized, but the chart's wait step has no resources in a namespace whose quota tracks limits.
  ---
  # Source: workflow/templates/batch.yaml
  kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: workflow-batch
    namespace: shop
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: workflow-batch
    template:
      metadata:
        labels:
          app: workflow-batch
      spec:
        initContainers:
        - name: wait-for-search
          image: registry.example/app:1
          command:
          - sh
          - -c
          - |
            echo "---"
            until test -e /tmp/ready; do sleep 5; done
        containers:
        - name: batch
          image: registry.example/app:1
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {cpu: "2", memory: 4Gi}
mentions: [wait-for-search, team-compute]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 0
  refusal: 'Error creating: pods "workflow-batch-6995554c76-76sj8" is forbidden: failed quota: team-compute: must specify limits.cpu for: wait-for-search; limits.memory for: wait-for-search'
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:21:07Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:21:07Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team-compute, namespace: shop, creationTimestamp: '2026-12-25T11:21:07Z'}, spec: {hard: {limits.cpu: '16', limits.memory: 32Gi}}, status: {hard: {limits.cpu: '16', limits.memory: 32Gi}, used: {limits.cpu: '0', limits.memory: '0'}}}
