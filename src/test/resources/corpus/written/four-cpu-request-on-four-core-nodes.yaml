cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Namespace, apiVersion: v1, metadata: {name: platform}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 29Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 29Gi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: node-agent-1, namespace: platform}, spec: {nodeName: worker-1, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 200Mi}}}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: node-agent-2, namespace: platform}, spec: {nodeName: worker-2, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 200Mi}}}]}, status: {phase: Running}}
workload: |
  # A notebook profile asks for all four cores of a four-core machine.
  apiVersion: v1
  kind: Pod
  metadata:
    name: notebook-large
    namespace: shop
  spec:
    containers:
    - name: notebook
      image: registry.example/app:1
      resources:
        requests:
          cpu: 4.0   # the whole machine
          memory: "25769803776"
mentions: [3920m]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: 2 Insufficient cpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
  comparesMessage: true
  placedOnIdleCluster: 0
  verdicts: [never]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: platform, creationTimestamp: '2026-12-25T11:18:19Z', labels: {kubernetes.io/metadata.name: platform}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:18:48Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 29Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 29Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:18:48Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 29Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 29Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: node-agent-1, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:18:48Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 200Mi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: node-agent-2, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:18:48Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 200m, memory: 200Mi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
