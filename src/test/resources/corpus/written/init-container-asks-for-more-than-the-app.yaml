cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 7Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 7Gi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: catalog-1, namespace: shop}, spec: {nodeName: worker-1, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 500m, memory: 3Gi}}}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: catalog-2, namespace: shop}, spec: {nodeName: worker-2, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 500m, memory: 3Gi}}}]}, status: {phase: Running}}
workload: |
  # A small batch job has an unpacking step that reserves far more memory than the job itself.
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: reindex
    namespace: shop
  spec:
    backoffLimit: 2
    template:
      spec:
        restartPolicy: Never
        initContainers:
        - name: unpack
          image: registry.example/app:1
          resources:
            requests: {cpu: "1", memory: 6Gi}
        containers:
        - name: reindex
          image: registry.example/app:1
          resources:
            requests: {cpu: 250m, memory: 512Mi}
mentions: [unpack]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/2 nodes are available: 2 Insufficient memory. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 1
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:19:32Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:19:32Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 7Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 7Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: catalog-1, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:19:32Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 500m, memory: 3Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: catalog-2, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:19:32Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 500m, memory: 3Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
