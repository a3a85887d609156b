# The cluster that `schedlint demo` judges by: three zones, four pools, and four workloads in trouble.
apiVersion: v1
kind: List
items:
  # Namespaces
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: payments, labels: {schedlint.io/mode: enforce}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: ml}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: analytics}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: monitoring}}

  # Nodes
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-a1
      labels: {kubernetes.io/hostname: control-a1, topology.kubernetes.io/zone: eu-west-1a, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: control, node-role.kubernetes.io/control-plane: "", node.kubernetes.io/instance-type: standard-2}
    spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}
    status:
      allocatable: {cpu: 1930m, memory: 6Gi, ephemeral-storage: 90Gi, pods: "110"}
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Node
    metadata:
      name: general-a1
      labels: {kubernetes.io/hostname: general-a1, topology.kubernetes.io/zone: eu-west-1a, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: general, node.kubernetes.io/instance-type: standard-8}
    status: &general
      allocatable: {cpu: 7910m, memory: 29Gi, ephemeral-storage: 90Gi, pods: "110"}
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Node
    metadata:
      name: general-a2
      labels: {kubernetes.io/hostname: general-a2, topology.kubernetes.io/zone: eu-west-1a, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: general, node.kubernetes.io/instance-type: standard-8}
    status: *general
  - apiVersion: v1
    kind: Node
    metadata:
      name: general-b1
      labels: {kubernetes.io/hostname: general-b1, topology.kubernetes.io/zone: eu-west-1b, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: general, node.kubernetes.io/instance-type: standard-8}
    status: *general
  - apiVersion: v1
    kind: Node
    metadata:
      name: general-c1
      labels: {kubernetes.io/hostname: general-c1, topology.kubernetes.io/zone: eu-west-1c, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: general, node.kubernetes.io/instance-type: standard-8}
    status: *general
  - apiVersion: v1
    kind: Node
    metadata:
      name: highmem-b1
      labels: {kubernetes.io/hostname: highmem-b1, topology.kubernetes.io/zone: eu-west-1b, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: highmem, node.kubernetes.io/instance-type: highmem-16}
    spec: {taints: [{key: workload, value: analytics, effect: NoSchedule}]}
    status:
      allocatable: {cpu: 15890m, memory: 118Gi, ephemeral-storage: 90Gi, pods: "110"}
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Node
    metadata:
      name: gpu-a1
      labels: {kubernetes.io/hostname: gpu-a1, topology.kubernetes.io/zone: eu-west-1a, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: gpu, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3, node.kubernetes.io/instance-type: gpu-24}
    spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}
    status: &gpu
      allocatable: {cpu: 23870m, memory: 220Gi, nvidia.com/gpu: "2", ephemeral-storage: 90Gi, pods: "110"}
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: v1
    kind: Node
    metadata:
      name: gpu-b1
      labels: {kubernetes.io/hostname: gpu-b1, topology.kubernetes.io/zone: eu-west-1b, kubernetes.io/os: linux, kubernetes.io/arch: amd64,
        pool: gpu, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3, node.kubernetes.io/instance-type: gpu-24}
    spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}
    status: *gpu

  # Healthy workloads
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: storefront, namespace: shop}
    spec:
      replicas: 3
      selector: {matchLabels: {app: storefront}}
      template: &storefront-template
        metadata: {labels: {app: storefront}}
        spec: &storefront
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: storefront}}}
          containers: [{name: storefront, image: example.com/storefront:1.4, resources: {requests: {cpu: "2", memory: 4Gi}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: storefront-7d9c6b5f4d, namespace: shop, labels: {app: storefront, pod-template-hash: 7d9c6b5f4d},
      ownerReferences: [{kind: Deployment, name: storefront, controller: true}]}
    spec: {replicas: 3, template: *storefront-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: storefront-7d9c6b5f4d-x7k2p, namespace: shop, labels: {app: storefront, pod-template-hash: 7d9c6b5f4d},
      ownerReferences: [{kind: ReplicaSet, name: storefront-7d9c6b5f4d, controller: true}]}
    spec: {<<: *storefront, nodeName: general-a1}
    status: &running {phase: Running, conditions: [{type: Ready, status: "True"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: storefront-7d9c6b5f4d-m4q9d, namespace: shop, labels: {app: storefront, pod-template-hash: 7d9c6b5f4d},
      ownerReferences: [{kind: ReplicaSet, name: storefront-7d9c6b5f4d, controller: true}]}
    spec: {<<: *storefront, nodeName: general-b1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: storefront-7d9c6b5f4d-t8w5n, namespace: shop, labels: {app: storefront, pod-template-hash: 7d9c6b5f4d},
      ownerReferences: [{kind: ReplicaSet, name: storefront-7d9c6b5f4d, controller: true}]}
    spec: {<<: *storefront, nodeName: general-c1}
    status: *running
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart, namespace: shop}
    spec:
      replicas: 2
      selector: {matchLabels: {app: cart}}
      template: &cart-template
        metadata: {labels: {app: cart}}
        spec: &cart
          containers: [{name: cart, image: example.com/cart:1.4, resources: {requests: {cpu: 1500m, memory: 6Gi}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: cart-5b8f7c9d6c, namespace: shop, labels: {app: cart, pod-template-hash: 5b8f7c9d6c},
      ownerReferences: [{kind: Deployment, name: cart, controller: true}]}
    spec: {replicas: 2, template: *cart-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cart-5b8f7c9d6c-x7k2p, namespace: shop, labels: {app: cart, pod-template-hash: 5b8f7c9d6c},
      ownerReferences: [{kind: ReplicaSet, name: cart-5b8f7c9d6c, controller: true}]}
    spec: {<<: *cart, nodeName: general-a2}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: cart-5b8f7c9d6c-m4q9d, namespace: shop, labels: {app: cart, pod-template-hash: 5b8f7c9d6c},
      ownerReferences: [{kind: ReplicaSet, name: cart-5b8f7c9d6c, controller: true}]}
    spec: {<<: *cart, nodeName: general-b1}
    status: *running
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: ledger, namespace: payments}
    spec:
      replicas: 3
      selector: {matchLabels: {app: ledger}}
      template:
        metadata: {labels: {app: ledger}}
        spec: &ledger
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: ledger}}}]
          containers: [{name: ledger, image: example.com/ledger:1.4, resources: {requests: {cpu: "2", memory: 8Gi}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: ledger-0, namespace: payments, labels: {app: ledger},
      ownerReferences: [{kind: StatefulSet, name: ledger, controller: true}]}
    spec: {<<: *ledger, nodeName: general-a2}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: ledger-1, namespace: payments, labels: {app: ledger},
      ownerReferences: [{kind: StatefulSet, name: ledger, controller: true}]}
    spec: {<<: *ledger, nodeName: general-b1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: ledger-2, namespace: payments, labels: {app: ledger},
      ownerReferences: [{kind: StatefulSet, name: ledger, controller: true}]}
    spec: {<<: *ledger, nodeName: general-c1}
    status: *running
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: ledger, namespace: payments}
    spec: {minAvailable: 2, selector: {matchLabels: {app: ledger}}}
    status: {disruptionsAllowed: 1, currentHealthy: 3, desiredHealthy: 2, expectedPods: 3}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: embeddings, namespace: ml}
    spec:
      replicas: 1
      selector: {matchLabels: {app: embeddings}}
      template: &embeddings-template
        metadata: {labels: {app: embeddings}}
        spec: &embeddings
          nodeSelector: {pool: gpu}
          tolerations: [{key: dedicated, value: gpu, effect: NoSchedule}]
          containers: [{name: embeddings, image: example.com/embeddings:1.4, resources: {requests: {cpu: "6", memory: 48Gi, nvidia.com/gpu: "1"}, limits: {nvidia.com/gpu: "1"}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: embeddings-6c5d8f7b9f, namespace: ml, labels: {app: embeddings, pod-template-hash: 6c5d8f7b9f},
      ownerReferences: [{kind: Deployment, name: embeddings, controller: true}]}
    spec: {replicas: 1, template: *embeddings-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: embeddings-6c5d8f7b9f-x7k2p, namespace: ml, labels: {app: embeddings, pod-template-hash: 6c5d8f7b9f},
      ownerReferences: [{kind: ReplicaSet, name: embeddings-6c5d8f7b9f, controller: true}]}
    spec: {<<: *embeddings, nodeName: gpu-a1}
    status: *running
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: node-exporter, namespace: monitoring}
    spec:
      selector: {matchLabels: {app: node-exporter}}
      template:
        metadata: {labels: {app: node-exporter}}
        spec: &node-exporter
          tolerations: [{operator: Exists}]
          containers: [{name: node-exporter, image: example.com/node-exporter:1.4, resources: {requests: {cpu: 100m, memory: 128Mi}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-2hx8c, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: control-a1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-4kd7w, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: general-a1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-5mz9q, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: general-a2}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-6pv2t, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: general-b1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-7rb4n, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: general-c1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-8sg6j, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: highmem-b1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-9tl5f, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: gpu-a1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: node-exporter-bw3kd, namespace: monitoring, labels: {app: node-exporter},
      ownerReferences: [{kind: DaemonSet, name: node-exporter, controller: true}]}
    spec: {<<: *node-exporter, nodeName: gpu-b1}
    status: *running

  # Pending: it selects a GPU by a name that no node has
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: fine-tuner, namespace: ml}
    spec:
      replicas: 1
      selector: {matchLabels: {app: fine-tuner}}
      template: &fine-tuner-template
        metadata: {labels: {app: fine-tuner}}
        spec: &fine-tuner
          nodeSelector: {nvidia.com/gpu.product: H100}
          tolerations: [{key: dedicated, value: gpu, effect: NoSchedule}]
          containers: [{name: fine-tuner, image: example.com/fine-tuner:1.4, resources: {requests: {cpu: "6", memory: 48Gi, nvidia.com/gpu: "1"}, limits: {nvidia.com/gpu: "1"}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: fine-tuner-84f6d5c7b8, namespace: ml, labels: {app: fine-tuner, pod-template-hash: 84f6d5c7b8},
      ownerReferences: [{kind: Deployment, name: fine-tuner, controller: true}]}
    spec: {replicas: 1, template: *fine-tuner-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: fine-tuner-84f6d5c7b8-x7k2p, namespace: ml, labels: {app: fine-tuner, pod-template-hash: 84f6d5c7b8}, creationTimestamp: "2025-11-03T08:12:00Z",
      ownerReferences: [{kind: ReplicaSet, name: fine-tuner-84f6d5c7b8, controller: true}]}
    spec: *fine-tuner
    status:
      phase: Pending
      conditions:
        - {type: PodScheduled, status: "False", reason: Unschedulable,
          message: "0/8 nodes are available: 2 node(s) had untolerated taint(s), 6 node(s) didn't match Pod's node affinity/selector."}

  # Pods not created: the quota admits two of three
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: analytics-compute, namespace: analytics}
    spec: {hard: &analytics-quota {requests.cpu: "10", requests.memory: 96Gi}}
    status: {hard: *analytics-quota, used: {requests.cpu: "8", requests.memory: 64Gi}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: etl, namespace: analytics}
    spec:
      replicas: 3
      strategy: {type: Recreate}
      selector: {matchLabels: {app: etl}}
      template: &etl-template
        metadata: {labels: {app: etl}}
        spec: &etl
          nodeSelector: {pool: highmem}
          tolerations: [{key: workload, value: analytics, effect: NoSchedule}]
          containers: [{name: etl, image: example.com/etl:1.4, resources: {requests: {cpu: "4", memory: 32Gi}}}]
    status:
      conditions:
        - {type: ReplicaFailure, status: "True", reason: FailedCreate, lastTransitionTime: "2025-11-02T22:40:00Z",
          message: "exceeded quota: analytics-compute, requested: requests.cpu=4, used: requests.cpu=8, limited: requests.cpu=10"}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: etl-59c7b6d8f5, namespace: analytics, labels: {app: etl, pod-template-hash: 59c7b6d8f5},
      ownerReferences: [{kind: Deployment, name: etl, controller: true}]}
    spec: {replicas: 3, template: *etl-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: etl-59c7b6d8f5-x7k2p, namespace: analytics, labels: {app: etl, pod-template-hash: 59c7b6d8f5},
      ownerReferences: [{kind: ReplicaSet, name: etl-59c7b6d8f5, controller: true}]}
    spec: {<<: *etl, nodeName: highmem-b1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: etl-59c7b6d8f5-m4q9d, namespace: analytics, labels: {app: etl, pod-template-hash: 59c7b6d8f5},
      ownerReferences: [{kind: ReplicaSet, name: etl-59c7b6d8f5, controller: true}]}
    spec: {<<: *etl, nodeName: highmem-b1}
    status: *running
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: payments-compute, namespace: payments}
    spec: {hard: &payments-quota {requests.cpu: "12", requests.memory: 48Gi, pods: "20"}}
    status: {hard: *payments-quota, used: {requests.cpu: "6", requests.memory: 24Gi, pods: "3"}}

  # Rollout stuck: the old pods hold the host port on every node, and none may go first
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: gateway, namespace: shop}
    spec:
      replicas: 4
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: gateway}}
      template: &gateway-template
        metadata: {labels: {app: gateway}}
        spec: &gateway
          nodeSelector: {pool: general}
          containers: [{name: gateway, image: example.com/gateway:1.4, ports: [{containerPort: 8443, hostPort: 443}],
            resources: {requests: {cpu: 500m, memory: 1Gi}}}]
    status:
      conditions:
        - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastTransitionTime: "2025-11-03T08:22:00Z",
          message: ReplicaSet "gateway-6f7d9b8c5b" has timed out progressing.}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: gateway-6f7d9b8c5b, namespace: shop, labels: {app: gateway, pod-template-hash: 6f7d9b8c5b},
      ownerReferences: [{kind: Deployment, name: gateway, controller: true}]}
    spec: {replicas: 1, template: *gateway-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: gateway-6f7d9b8c5b-x7k2p, namespace: shop, labels: {app: gateway, pod-template-hash: 6f7d9b8c5b}, creationTimestamp: "2025-11-03T08:12:00Z",
      ownerReferences: [{kind: ReplicaSet, name: gateway-6f7d9b8c5b, controller: true}]}
    spec: *gateway
    status:
      phase: Pending
      conditions:
        - {type: PodScheduled, status: "False", reason: Unschedulable,
          message: "0/8 nodes are available: 4 node(s) didn't have free ports for the requested pod ports, 4 node(s) had untolerated taint(s)."}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: gateway-c48b57d6f, namespace: shop, labels: {app: gateway, pod-template-hash: c48b57d6f},
      ownerReferences: [{kind: Deployment, name: gateway, controller: true}]}
    spec:
      replicas: 4
      template:
        metadata: {labels: {app: gateway}}
        spec: &old-gateway
          nodeSelector: {pool: general}
          containers: [{name: gateway, image: example.com/gateway:1.3, ports: [{containerPort: 8443, hostPort: 443}],
            resources: {requests: {cpu: 500m, memory: 1Gi}}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: gateway-c48b57d6f-x7k2p, namespace: shop, labels: {app: gateway, pod-template-hash: c48b57d6f},
      ownerReferences: [{kind: ReplicaSet, name: gateway-c48b57d6f, controller: true}]}
    spec: {<<: *old-gateway, nodeName: general-a1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: gateway-c48b57d6f-m4q9d, namespace: shop, labels: {app: gateway, pod-template-hash: c48b57d6f},
      ownerReferences: [{kind: ReplicaSet, name: gateway-c48b57d6f, controller: true}]}
    spec: {<<: *old-gateway, nodeName: general-a2}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: gateway-c48b57d6f-t8w5n, namespace: shop, labels: {app: gateway, pod-template-hash: c48b57d6f},
      ownerReferences: [{kind: ReplicaSet, name: gateway-c48b57d6f, controller: true}]}
    spec: {<<: *old-gateway, nodeName: general-b1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: gateway-c48b57d6f-b2j6r, namespace: shop, labels: {app: gateway, pod-template-hash: c48b57d6f},
      ownerReferences: [{kind: ReplicaSet, name: gateway-c48b57d6f, controller: true}]}
    spec: {<<: *old-gateway, nodeName: general-c1}
    status: *running

  # Running, but unable to come back: no node has the label disk any more
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: search, namespace: shop}
    spec:
      replicas: 2
      selector: {matchLabels: {app: search}}
      template: &search-template
        metadata: {labels: {app: search}}
        spec: &search
          nodeSelector: {disk: ssd}
          containers: [{name: search, image: example.com/search:1.4, resources: {requests: {cpu: "1", memory: 8Gi}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: search-d5b9c7f68, namespace: shop, labels: {app: search, pod-template-hash: d5b9c7f68},
      ownerReferences: [{kind: Deployment, name: search, controller: true}]}
    spec: {replicas: 2, template: *search-template}
  - apiVersion: v1
    kind: Pod
    metadata: {name: search-d5b9c7f68-x7k2p, namespace: shop, labels: {app: search, pod-template-hash: d5b9c7f68},
      ownerReferences: [{kind: ReplicaSet, name: search-d5b9c7f68, controller: true}]}
    spec: {<<: *search, nodeName: general-a1}
    status: *running
  - apiVersion: v1
    kind: Pod
    metadata: {name: search-d5b9c7f68-m4q9d, namespace: shop, labels: {app: search, pod-template-hash: d5b9c7f68},
      ownerReferences: [{kind: ReplicaSet, name: search-d5b9c7f68, controller: true}]}
    spec: {<<: *search, nodeName: general-c1}
    status: *running

  # What the running pods use: etl and cart reserve far more cpu than that
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: storefront-7d9c6b5f4d-x7k2p, namespace: shop},
    containers: [{name: storefront, usage: {cpu: 1400m, memory: 2900Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: storefront-7d9c6b5f4d-m4q9d, namespace: shop},
    containers: [{name: storefront, usage: {cpu: 1250m, memory: 2900Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: storefront-7d9c6b5f4d-t8w5n, namespace: shop},
    containers: [{name: storefront, usage: {cpu: 1310m, memory: 2900Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: cart-5b8f7c9d6c-x7k2p, namespace: shop},
    containers: [{name: cart, usage: {cpu: 140m, memory: 1700Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: cart-5b8f7c9d6c-m4q9d, namespace: shop},
    containers: [{name: cart, usage: {cpu: 110m, memory: 1700Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: ledger-0, namespace: payments},
    containers: [{name: ledger, usage: {cpu: 900m, memory: 6100Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: ledger-1, namespace: payments},
    containers: [{name: ledger, usage: {cpu: 820m, memory: 6100Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: ledger-2, namespace: payments},
    containers: [{name: ledger, usage: {cpu: 870m, memory: 6100Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: embeddings-6c5d8f7b9f-x7k2p, namespace: ml},
    containers: [{name: embeddings, usage: {cpu: 4100m, memory: 39Gi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-2hx8c, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-4kd7w, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-5mz9q, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-6pv2t, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-7rb4n, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-8sg6j, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-9tl5f, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: node-exporter-bw3kd, namespace: monitoring},
    containers: [{name: node-exporter, usage: {cpu: 40m, memory: 60Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: etl-59c7b6d8f5-x7k2p, namespace: analytics},
    containers: [{name: etl, usage: {cpu: 620m, memory: 21Gi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: etl-59c7b6d8f5-m4q9d, namespace: analytics},
    containers: [{name: etl, usage: {cpu: 580m, memory: 21Gi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: gateway-c48b57d6f-x7k2p, namespace: shop},
    containers: [{name: gateway, usage: {cpu: 260m, memory: 400Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: gateway-c48b57d6f-m4q9d, namespace: shop},
    containers: [{name: gateway, usage: {cpu: 310m, memory: 400Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: gateway-c48b57d6f-t8w5n, namespace: shop},
    containers: [{name: gateway, usage: {cpu: 240m, memory: 400Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: gateway-c48b57d6f-b2j6r, namespace: shop},
    containers: [{name: gateway, usage: {cpu: 280m, memory: 400Mi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: search-d5b9c7f68-x7k2p, namespace: shop},
    containers: [{name: search, usage: {cpu: 450m, memory: 6Gi}}]}
  - {apiVersion: metrics.k8s.io/v1beta1, kind: PodMetrics, metadata: {name: search-d5b9c7f68-m4q9d, namespace: shop},
    containers: [{name: search, usage: {cpu: 520m, memory: 6Gi}}]}
