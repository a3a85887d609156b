# Checked once after each build, to record the classes that `check` loads. A rule that is missing here starts a little slower.
apiVersion: v1
kind: Service
metadata: {name: passed-over}
---
apiVersion: v1
kind: Pod
metadata: {name: fits}
spec:
  containers:
    - {name: main, image: app, resources: {requests: {cpu: 100m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: no-such-label}
spec:
  nodeSelector: {example.org/disk-type: ssd}
  containers: [{name: main, image: app}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: misspelt}
spec:
  replicas: 2
  selector: {matchLabels: {app: misspelt}}
  template:
    metadata: {labels: {app: misspelt}}
    spec:
      nodeSelector: {pool: bacth}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: misspelt}}}
      containers: [{name: main, image: app}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 3
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: cache}}}
      containers: [{name: main, image: app, resources: {requests: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: over-quota}
spec:
  replicas: 30
  selector: {matchLabels: {app: over-quota}}
  template:
    metadata: {labels: {app: over-quota}}
    spec:
      containers: [{name: main, image: app}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: waits}
spec:
  selector: {matchLabels: {app: waits}}
  template:
    metadata: {labels: {app: waits}}
    spec:
      tolerations: [{operator: Exists}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]
      containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}], resources: {requests: {cpu: 3500m}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-large}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: main, image: app, resources: {limits: {cpu: 500, memory: 1Gi}}}
