cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: cp-1, labels: {kubernetes.io/hostname: cp-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64, node-role.kubernetes.io/control-plane: ''}}, spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: sandbox-1, labels: {kubernetes.io/hostname: sandbox-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64, runtime.example/sandbox: 'true'}}, spec: {taints: [{key: runtime.example/sandbox, value: 'true', effect: NoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: sandbox-2, labels: {kubernetes.io/hostname: sandbox-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64, runtime.example/sandbox: 'true'}}, spec: {taints: [{key: runtime.example/sandbox, value: 'true', effect: NoSchedule}]}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: RuntimeClass, apiVersion: node.k8s.io/v1, metadata: {name: sandboxed}, handler: runsc, overhead: {podFixed: {cpu: 250m, memory: 120Mi}}, scheduling: {nodeSelector: {runtime.example/sandbox: 'true'}, tolerations: [{key: runtime.example/sandbox, operator: Equal, value: 'true', effect: NoSchedule}]}}
workload: |
  # Every node is tainted and the manifest tolerates nothing, but its runtime class brings the toleration along.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: plugin-runner
    namespace: shop
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: plugin-runner
    template:
      metadata:
        labels:
          app: plugin-runner
      spec:
        runtimeClassName: sandboxed
        containers:
        - name: runner
          image: registry.example/app:1
          resources:
            requests: {cpu: 500m, memory: 512Mi}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 2
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: cp-1, creationTimestamp: '2026-12-25T11:21:29Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: cp-1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: ''}}, spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: sandbox-1, creationTimestamp: '2026-12-25T11:21:29Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: sandbox-1, kubernetes.io/os: linux, runtime.example/sandbox: 'true'}}, spec: {taints: [{key: runtime.example/sandbox, value: 'true', effect: NoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: sandbox-2, creationTimestamp: '2026-12-25T11:21:29Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: sandbox-2, kubernetes.io/os: linux, runtime.example/sandbox: 'true'}}, spec: {taints: [{key: runtime.example/sandbox, value: 'true', effect: NoSchedule}]}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: RuntimeClass, apiVersion: node.k8s.io/v1, metadata: {name: sandboxed, creationTimestamp: '2026-12-25T11:21:29Z'}, handler: runsc, overhead: {podFixed: {cpu: 250m, memory: 120Mi}}, scheduling: {nodeSelector: {runtime.example/sandbox: 'true'}, tolerations: [{key: runtime.example/sandbox, operator: Equal, value: 'true', effect: NoSchedule}]}}
