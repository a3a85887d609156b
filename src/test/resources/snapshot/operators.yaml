# One of each built-in custom kind. Each wants nodes with disk=ssd, and asks for nothing else that a small cluster lacks.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: rollout, namespace: shop}
spec:
  replicas: 2
  template: {metadata: {labels: {app: a}}, spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}
---
apiVersion: apps.kruise.io/v1beta1
kind: CloneSet
metadata: {name: clones, namespace: shop}
spec:
  replicas: 2
  template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
---
apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata: {name: config, namespace: shop}
spec:
  replicas: 2
  template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: " "}]}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: scaled, namespace: shop}
spec:
  jobTargetRef:
    parallelism: 5
    completions: 3
    template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: jobs, namespace: shop}
spec:
  replicatedJobs:
    - {name: driver, template: {spec: {template: {spec: {containers: [{name: main, image: private}]}}}}}
    - name: workers
      replicas: 2
      template: {spec: {parallelism: 3, template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}}}
status: {conditions: [{type: Completed, status: "False", message: private}]}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: groups, namespace: shop}
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 3
    leaderTemplate: {spec: {containers: [{name: main, image: private}]}}
    workerTemplate: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray, namespace: shop}
spec:
  headGroupSpec: {rayStartParams: {password: private}, template: {spec: {containers: [{name: main, image: private}]}}}
  workerGroupSpecs:
    - groupName: small
      minReplicas: 2
      numOfHosts: 2
      template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}
    - {groupName: idle, replicas: 9, suspend: true, template: {spec: {containers: [{name: main, image: private}]}}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: ray-job, namespace: shop}
spec:
  entrypoint: private
  rayClusterSpec:
    enableInTreeAutoscaling: true
    headGroupSpec: {template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: private}]}}}
    workerGroupSpecs: [{groupName: small, replicas: 9, minReplicas: 1, template: {spec: {containers: [{name: main, image: private}]}}}]
  submitterPodTemplate: {spec: {containers: [{name: main, image: private}]}}
status: {jobDeploymentStatus: Running}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: torch, namespace: shop}
spec:
  elasticPolicy: {minReplicas: 2, rdzvHost: private}
  pytorchReplicaSpecs:
    Master: {template: {spec: {containers: [{name: pytorch, image: private}]}}}
    Worker: {replicas: 4, template: {spec: {nodeSelector: {disk: ssd}, containers: [{name: pytorch, image: private}]}}}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: hello, namespace: shop}
spec:
  template:
    metadata: {annotations: {autoscaling.knative.dev/min-scale: "3", note: private}}
    spec: {nodeSelector: {disk: ssd}, containers: [{image: private}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: pg, namespace: shop, annotations: {cnpg.io/hibernation: "off"}}
spec:
  instances: 2
  bootstrap: {initdb: {database: private}}
  storage: {size: 1Gi}
  walStorage: {size: 1Gi, storageClass: standard}
  affinity: {nodeSelector: {disk: ssd}, podAntiAffinityType: required}
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: events, namespace: shop}
spec:
  kafka: {config: {password: private}, rack: {topologyKey: disk}}
  entityOperator:
    topicOperator: {resources: {requests: {cpu: 100m}}}
    template:
      pod:
        volumes: [{name: extra, secret: {secretName: private}}]
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: brokers, namespace: shop, labels: {strimzi.io/cluster: bus}}
spec:
  replicas: 3
  storage: {type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Gi}, {id: 1, type: ephemeral}]}
  template:
    kafkaContainer: {env: [{name: private}]}
    pod:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}]
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: metrics, namespace: shop}
spec:
  replicas: 2
  shards: 2
  nodeSelector: {disk: ssd}
  resources: {requests: {memory: 1Ti}}
  containers: [{name: prometheus, env: [{name: private}], resources: {requests: {memory: 1Gi}}}]
  storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: alerts, namespace: shop}
spec: {nodeSelector: {disk: ssd}, configSecret: private}
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: search, namespace: shop}
spec:
  nodeSets:
    - {name: master, count: 1, config: {secret: private}}
    - {name: data, count: 2, podTemplate: {spec: {nodeSelector: {disk: ssd}}}}
