# Checked once after each build, to record the classes that `check` loads: one workload that fits, and two that do not.
apiVersion: v1
kind: Pod
metadata: {name: fits}
spec:
  containers:
    - {name: main, image: app, resources: {requests: {cpu: 100m}}}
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
      containers:
        - {name: main, image: app}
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
