# What `schedlint demo` applies to the sample cluster, in order.
samples:
  - story: Nothing is wrong, so the webhook says nothing.
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: reviews, namespace: shop}
      spec:
        replicas: 3
        selector: {matchLabels: {app: reviews}}
        template:
          metadata: {labels: {app: reviews}}
          spec:
            topologySpreadConstraints:
              - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: reviews}}}
            containers:
              - {name: app, image: example.com/reviews:2.0, resources: {requests: {cpu: 250m, memory: 512Mi}}}

  - story: The node selector has only part of the GPU's name. The toleration is wrong too, and both are reported at once.
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: inference, namespace: ml}
      spec:
        replicas: 2
        selector: {matchLabels: {app: inference}}
        template:
          metadata: {labels: {app: inference}}
          spec:
            nodeSelector: {nvidia.com/gpu.product: H100-80GB}
            tolerations: [{key: dedicated, value: "true", effect: NoSchedule}]
            containers:
              - {name: model, image: example.com/inference:2.0, resources: {limits: {nvidia.com/gpu: "1"}}}

  - story: The toleration has the wrong effect.
    manifest:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: reindex, namespace: shop}
      spec:
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {pool: highmem}
            tolerations: [{key: workload, value: analytics, effect: NoExecute}]
            containers:
              - {name: reindex, image: example.com/reindex:2.0, resources: {requests: {cpu: "2", memory: 40Gi}}}

  - story: The CPU request is 500 where 500m was meant.
    manifest:
      apiVersion: v1
      kind: Pod
      metadata: {name: debug, namespace: shop}
      spec:
        containers:
          - {name: shell, image: example.com/toolbox:2.0, resources: {requests: {cpu: "500", memory: 256Mi}}}

  - story: There are more replicas than the namespace's quota allows.
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: dashboards, namespace: analytics}
      spec:
        replicas: 12
        selector: {matchLabels: {app: dashboards}}
        template:
          metadata: {labels: {app: dashboards}}
          spec:
            containers:
              - {name: app, image: example.com/dashboards:2.0, resources: {requests: {cpu: "1", memory: 1Gi}}}

  - story: Anti-affinity allows one replica in each zone, but there are more replicas than zones.
    manifest:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: sessions, namespace: shop}
      spec:
        replicas: 5
        serviceName: sessions
        selector: {matchLabels: {app: sessions}}
        template:
          metadata: {labels: {app: sessions}}
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: sessions}}}
            containers:
              - {name: cache, image: example.com/cache:2.0, resources: {requests: {cpu: 500m, memory: 2Gi}}}

  - story: The node selector has a typo, and the namespace is labelled schedlint.io/mode=enforce, so the workload is denied.
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: checkout, namespace: payments}
      spec:
        replicas: 2
        selector: {matchLabels: {app: checkout}}
        template:
          metadata: {labels: {app: checkout}}
          spec:
            nodeSelector: {pool: genral}
            containers:
              - {name: app, image: example.com/checkout:2.0, resources: {requests: {cpu: 500m, memory: 1Gi}}}
