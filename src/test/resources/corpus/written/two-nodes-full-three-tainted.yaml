cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-3, labels: {kubernetes.io/hostname: gpu-3, kubernetes.io/os: linux}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: busy-1, namespace: shop}, spec: {nodeName: general-1, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: busy-2, namespace: shop}, spec: {nodeName: general-2, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}}]}, status: {phase: Running}}
workload: |
  # Two nodes lack the CPU and the other three are tainted: two causes at once.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: shop
  spec:
    replicas: 1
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
                cpu: "2"
mentions: [cpu, dedicated=gpu]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/5 nodes are available: 2 Insufficient cpu, 3 node(s) had untolerated taint(s). no new claims to deallocate, preemption: 0/5 nodes are available: 2 No preemption victims found for incoming pod, 3 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 1
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:14:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-1, creationTimestamp: '2026-12-25T11:16:41Z', labels: {kubernetes.io/hostname: general-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: general-2, creationTimestamp: '2026-12-25T11:16:41Z', labels: {kubernetes.io/hostname: general-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-1, creationTimestamp: '2026-12-25T11:16:41Z', labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-2, creationTimestamp: '2026-12-25T11:16:41Z', labels: {kubernetes.io/hostname: gpu-2, kubernetes.io/os: linux}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: gpu-3, creationTimestamp: '2026-12-25T11:16:41Z', labels: {kubernetes.io/hostname: gpu-3, kubernetes.io/os: linux}}, spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:14:18Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: busy-1, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:16:41Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: general-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: busy-2, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:16:41Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: '3'}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: general-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
