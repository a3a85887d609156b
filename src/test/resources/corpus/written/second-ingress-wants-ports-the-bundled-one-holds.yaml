cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Namespace, apiVersion: v1, metadata: {name: platform}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: lb-bundled-1, namespace: platform}, spec: {nodeName: worker-1, containers: [{name: main, image: 'registry.example/app:1', ports: [{containerPort: 80, hostPort: 80}, {containerPort: 443, hostPort: 443}]}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: lb-bundled-2, namespace: platform}, spec: {nodeName: worker-2, containers: [{name: main, image: 'registry.example/app:1', ports: [{containerPort: 80, hostPort: 80}, {containerPort: 443, hostPort: 443}]}]}, status: {phase: Running}}
workload: |
  # A mesh gateway's forwarder wants port 80 on every node, where the distribution's own ingress already listens.
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: lb-mesh-gateway
    namespace: shop
  spec:
    selector:
      matchLabels: {app: lb-mesh-gateway}
    template:
      metadata:
        labels: {app: lb-mesh-gateway}
      spec:
        containers:
        - name: status
          image: registry.example/app:1
          ports:
          - containerPort: 15021
            hostPort: 15021
        - name: http
          image: registry.example/app:1
          ports:
          - containerPort: 8080
            hostPort: 80
mentions: ['80', lb-bundled]

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 0
  schedulerMessage: '0/2 nodes are available: 1 node(s) didn''t have free ports for the requested pod ports, 1 node(s) didn''t satisfy plugin(s) [NodeAffinity]. no new claims to deallocate, preemption: 0/2 nodes are available: 1 No preemption victims found for incoming pod, 1 Preemption is not helpful for scheduling.'
  comparesMessage: false
  placedOnIdleCluster: 2
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: platform, creationTimestamp: '2026-12-25T11:18:19Z', labels: {kubernetes.io/metadata.name: platform}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:21:32Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:21:32Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: lb-bundled-1, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:21:32Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', ports: [{hostPort: 80, containerPort: 80, protocol: TCP}, {hostPort: 443, containerPort: 443, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: BestEffort}}
  - {kind: Pod, apiVersion: v1, metadata: {name: lb-bundled-2, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:21:32Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', ports: [{hostPort: 80, containerPort: 80, protocol: TCP}, {hostPort: 443, containerPort: 443, protocol: TCP}], resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: BestEffort}}
