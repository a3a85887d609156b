cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64, storage.example/engine: 'on'}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110', hugepages-2Mi: 2Gi, hugepages-1Gi: '0'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64, storage.example/engine: 'on'}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110', hugepages-2Mi: 1Gi, hugepages-1Gi: '0'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64, storage.example/engine: 'on'}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110', hugepages-2Mi: '0', hugepages-1Gi: '0'}}}
workload: |
  # A storage engine needs 2Gi of huge pages on each storage node, and only one of the three was prepared with that many.
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: io-engine
    namespace: shop
  spec:
    selector:
      matchLabels:
        app: io-engine
    template:
      metadata:
        labels:
          app: io-engine
      spec:
        nodeSelector:
          storage.example/engine: "on"
        containers:
        - name: engine
          image: registry.example/app:1
          resources:
            limits: &engine
              cpu: "2"
              memory: "1Gi"
              hugepages-2Mi: "2Gi"
            requests: *engine
          volumeMounts:
          - {name: hugepage, mountPath: /dev/hugepages}
        volumes:
        - name: hugepage
          emptyDir:
            medium: HugePages
mentions: [hugepages-2Mi]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 3
  placed: 1
  schedulerMessage: '0/3 nodes are available: 1 Insufficient hugepages-2Mi, 2 node(s) didn''t satisfy plugin(s) [NodeAffinity]. no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
  comparesMessage: false
  placedOnIdleCluster: 1
  verdicts: [waits, never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:22:01Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, storage.example/engine: 'on'}}, spec: {}, status: {capacity: {cpu: 3920m, hugepages-1Gi: '0', hugepages-2Mi: 2Gi, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, hugepages-1Gi: '0', hugepages-2Mi: 2Gi, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:22:01Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, storage.example/engine: 'on'}}, spec: {}, status: {capacity: {cpu: 3920m, hugepages-1Gi: '0', hugepages-2Mi: 1Gi, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, hugepages-1Gi: '0', hugepages-2Mi: 1Gi, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:22:01Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, storage.example/engine: 'on'}}, spec: {}, status: {capacity: {cpu: 3920m, hugepages-1Gi: '0', hugepages-2Mi: '0', memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, hugepages-1Gi: '0', hugepages-2Mi: '0', memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
