cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-4, labels: {kubernetes.io/hostname: general-4, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}}, status: {allocatable: {cpu: 15890m, memory: 120Gi, pods: '110', nvidia.com/gpu: '1'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}}, status: {allocatable: {cpu: 15890m, memory: 120Gi, pods: '110', nvidia.com/gpu: '1'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: training-1, namespace: shop}, spec: {nodeName: gpu-1, containers: [{name: main, image: 'registry.example/app:1', resources: {limits: {nvidia.com/gpu: '1'}}}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: training-2, namespace: shop}, spec: {nodeName: gpu-2, containers: [{name: main, image: 'registry.example/app:1', resources: {limits: {nvidia.com/gpu: '1'}}}]}, status: {phase: Running}}
workload: |
  # The selector is right, and both GPUs are in use.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: inference
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: inference
    template:
      metadata:
        labels:
          app: inference
      spec:
        nodeSelector:
          nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
        containers:
          - name: main
            image: registry.example/app:1
            resources:
              limits:
                nvidia.com/gpu: "1"
mentions: [nvidia.com/gpu]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/6 nodes are available: 2 Insufficient nvidia.com/gpu, 4 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption: 0/6 nodes are available: 2 No preemption victims found for incoming pod, 4 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 1
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:14:59Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:14:59Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-3, creationTimestamp: '2026-12-25T11:14:59Z', labels: {kubernetes.io/hostname: general-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-4, creationTimestamp: '2026-12-25T11:14:59Z', labels: {kubernetes.io/hostname: general-4, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, creationTimestamp: '2026-12-25T11:14:59Z', labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}}, spec: {}, status: {capacity: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, allocatable: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, creationTimestamp: '2026-12-25T11:14:59Z', labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}}, spec: {}, status: {capacity: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, allocatable: {cpu: 15890m, memory: 120Gi, nvidia.com/gpu: '1', pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: training-1, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:14:59Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {limits: {nvidia.com/gpu: '1'}, requests: {nvidia.com/gpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: gpu-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: training-2, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:14:59Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {limits: {nvidia.com/gpu: '1'}, requests: {nvidia.com/gpu: '1'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: gpu-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: BestEffort}}
