cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Namespace, apiVersion: v1, metadata: {name: platform}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 940m, memory: 2700Mi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 940m, memory: 2700Mi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, labels: {kubernetes.io/hostname: worker-3, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 940m, memory: 2700Mi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: addons-1, namespace: platform}, spec: {nodeName: worker-1, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 500m, memory: 300Mi}}}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: addons-2, namespace: platform}, spec: {nodeName: worker-2, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 560m, memory: 300Mi}}}]}, status: {phase: Running}}
  - {kind: Pod, apiVersion: v1, metadata: {name: addons-3, namespace: platform}, spec: {nodeName: worker-3, containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 620m, memory: 300Mi}}}]}, status: {phase: Running}}
workload: |
  # A mesh control plane needs half a core, and the spare CPU of three small nodes is scattered in smaller pieces.
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: mesh-pilot
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: mesh-pilot
    template:
      metadata:
        labels:
          app: mesh-pilot
      spec:
        containers:
        - name: discovery
          image: registry.example/app:1
          resources:
            requests: {cpu: 500m, memory: 2048Mi}
        - name: proxy
          image: registry.example/app:1
          resources:
            requests: {cpu: 10m}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 1
  placed: 0
  schedulerMessage: '0/3 nodes are available: 3 Insufficient cpu. no new claims to deallocate, preemption: 0/3 nodes are available: 3 No preemption victims found for incoming pod.'
  comparesMessage: true
  placedOnIdleCluster: 1
  verdicts: [waits]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: platform, creationTimestamp: '2026-12-25T11:18:19Z', labels: {kubernetes.io/metadata.name: platform}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:18:30Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 940m, memory: 2700Mi, pods: '110'}, allocatable: {cpu: 940m, memory: 2700Mi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:18:30Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 940m, memory: 2700Mi, pods: '110'}, allocatable: {cpu: 940m, memory: 2700Mi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-3, creationTimestamp: '2026-12-25T11:18:30Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-3, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 940m, memory: 2700Mi, pods: '110'}, allocatable: {cpu: 940m, memory: 2700Mi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: addons-1, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:18:30Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 500m, memory: 300Mi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: addons-2, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:18:30Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 560m, memory: 300Mi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: addons-3, namespace: platform, generation: 1, creationTimestamp: '2026-12-25T11:18:30Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', resources: {requests: {cpu: 620m, memory: 300Mi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Always, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-3, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Running, qosClass: Burstable}}
