cluster:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, labels: {kubernetes.io/hostname: worker-2, kubernetes.io/os: linux, kubernetes.io/arch: amd64}}, status: {allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}}}
  - {kind: Pod, apiVersion: v1, metadata: {name: import-1, namespace: shop}, spec: {nodeName: worker-1, restartPolicy: Never, containers: [{name: main, image: 'registry.example/app:1', ports: [{containerPort: 9000, hostPort: 9000}], resources: {requests: {cpu: 3500m, memory: 12Gi}}}]}, status: {phase: Succeeded}}
  - {kind: Pod, apiVersion: v1, metadata: {name: import-2, namespace: shop}, spec: {nodeName: worker-2, restartPolicy: Never, containers: [{name: main, image: 'registry.example/app:1', ports: [{containerPort: 9000, hostPort: 9000}], resources: {requests: {cpu: 3500m, memory: 12Gi}}}]}, status: {phase: Succeeded}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team, namespace: shop}, spec: {hard: {requests.cpu: '8', pods: '3'}}}
workload: |
  # Last night's finished import pods still list most of each node, the host port and the quota that tonight's run needs.
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: import-tonight
    namespace: shop
  spec:
    parallelism: 2
    completions: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: import
          image: registry.example/app:1
          ports:
          - {containerPort: 9000, hostPort: 9000}
          resources:
            requests: {cpu: 3500m, memory: 12Gi}

# From here on, written by bin/record.
truth:
  kubernetes: 1.34.3
  wanted: 2
  placed: 2
  verdicts: [schedulable]
snapshot:
  - {kind: Namespace, apiVersion: v1, metadata: {name: shop, creationTimestamp: '2026-12-25T11:17:23Z', labels: {kubernetes.io/metadata.name: shop}}, spec: {finalizers: [kubernetes]}, status: {phase: Active}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-1, creationTimestamp: '2026-12-25T11:18:39Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: Node, apiVersion: v1, metadata: {name: worker-2, creationTimestamp: '2026-12-25T11:18:39Z', labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: worker-2, kubernetes.io/os: linux}}, spec: {}, status: {capacity: {cpu: 3920m, memory: 15Gi, pods: '110'}, allocatable: {cpu: 3920m, memory: 15Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-cluster-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000000000, preemptionPolicy: PreemptLowerPriority}
  - {kind: PriorityClass, apiVersion: scheduling.k8s.io/v1, metadata: {name: system-node-critical, generation: 1, creationTimestamp: '2026-12-25T11:17:21Z'}, value: 2000001000, preemptionPolicy: PreemptLowerPriority}
  - {kind: Pod, apiVersion: v1, metadata: {name: import-1, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:18:39Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', ports: [{hostPort: 9000, containerPort: 9000, protocol: TCP}], resources: {requests: {cpu: 3500m, memory: 12Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Never, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-1, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Succeeded, qosClass: Burstable}}
  - {kind: Pod, apiVersion: v1, metadata: {name: import-2, namespace: shop, generation: 1, creationTimestamp: '2026-12-25T11:18:39Z'}, spec: {containers: [{name: main, image: 'registry.example/app:1', ports: [{hostPort: 9000, containerPort: 9000, protocol: TCP}], resources: {requests: {cpu: 3500m, memory: 12Gi}}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}], restartPolicy: Never, terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst, serviceAccountName: default, serviceAccount: default, nodeName: worker-2, securityContext: {}, schedulerName: default-scheduler, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], priority: 0, enableServiceLinks: true, preemptionPolicy: PreemptLowerPriority}, status: {phase: Succeeded, qosClass: Burstable}}
  - {kind: ResourceQuota, apiVersion: v1, metadata: {name: team, namespace: shop, creationTimestamp: '2026-12-25T11:18:39Z'}, spec: {hard: {pods: '3', requests.cpu: '8'}}, status: {hard: {pods: '3', requests.cpu: '8'}, used: {pods: '0', requests.cpu: '0'}}}
