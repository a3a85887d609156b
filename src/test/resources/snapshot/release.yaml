# Leaves out, or writes in an unusual way, every field of a template that the API server defaults or normalises.
# "hunter2" stands wherever a manifest may hold something private.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {note: hunter2}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      creationTimestamp: null
      labels: {app: web, empty: ""}
      annotations: {checksum: hunter2}
    spec:
      serviceAccountName: default
      hostNetwork: false
      hostPID: false
      priorityClassName: ""
      nodeSelector: {disk: ssd, zone: null}
      tolerations: [{key: a, operator: Exists, value: ""}]
      imagePullSecrets: [{name: hunter2}]
      affinity: {}
      securityContext:
      topologySpreadConstraints:
      - {maxSkew: 5, topologyKey: disk, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {}}}
      initContainers:
      - {name: first, image: hunter2, resources: {}, env: []}
      containers:
      - name: main
        image: hunter2:1
        command: [run, hunter2, ""]
        tty: false
        ports: [{containerPort: 80}, {containerPort: 81, hostPort: 0, name: ""}]
        resources:
          requests: {cpu: 0.5, memory: 1.5Gi, ephemeral-storage: 1e6}
          limits: {ephemeral-storage: null, cpu: 1000m, memory: 2147483648}
        env:
        - {name: TOKEN, value: hunter2}
        - {name: EMPTY, value: ""}
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1024Ki}}}
        - {name: KEY, valueFrom: {secretKeyRef: {name: s, key: k, optional: false}}}
        livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: Authorization, value: hunter2}]}, initialDelaySeconds: 0}
        readinessProbe: {grpc: {port: 81}, periodSeconds: 10, timeoutSeconds: 0}
        startupProbe: {tcpSocket: {port: 80}}
        lifecycle: {preStop: {httpGet: {port: 80}}}
        securityContext: {capabilities: {add: []}, privileged: false}
        volumeMounts: [{name: secret, mountPath: /s, readOnly: false, subPath: ""}]
      volumes:
      - {name: bare}
      - {name: scratch, emptyDir: {sizeLimit: 0.5Gi, medium: ""}}
      - {name: secret, secret: {secretName: hunter2}}
      - {name: config, configMap: {name: c, defaultMode: 0644}}
      - {name: host, hostPath: {path: /hunter2}}
      - {name: down, downwardAPI: {items: [{path: l, fieldRef: {fieldPath: metadata.labels}}]}}
      - name: projected
        projected:
          sources:
          - serviceAccountToken: {path: t}
          - downwardAPI: {items: [{path: c, resourceFieldRef: {containerName: main, resource: limits.cpu}}]}
      - {name: inline, csi: {driver: d.example, volumeAttributes: {password: hunter2}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      serviceAccount: default
      containers: [{name: main, image: "db:latest"}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: agent, ports: [{containerPort: 9100}]}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: migrate}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "0 0 1 1 *"
  suspend: true
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: main, image: backup}]
          volumes:
          - {name: claim, persistentVolumeClaim: {claimName: c, readOnly: false}}
          - {name: iscsi, iscsi: {targetPortal: "portal.example:3260", iqn: "iqn.2001-04.com.example:disk"}}
          - {name: rbd, rbd: {monitors: [monitor.example], image: i}}
          - {name: azure, azureDisk: {diskName: d, diskURI: "https://disks.example/d.vhd"}}
          - {name: ebs, awsElasticBlockStore: {volumeID: v, partition: 0}}
          - {name: scale, scaleIO: {gateway: g, system: s, volumeName: v, secretRef: {name: s}}}
          - name: ephemeral
            ephemeral:
              volumeClaimTemplate:
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
parameters: {key: hunter2}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-1}
spec:
  storageClassName: local
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: d.example, volumeHandle: hunter2}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec: {limits: [{type: Container, defaultRequest: {cpu: 10m}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: pods}
spec: {hard: {pods: "50"}, scopes: [NotTerminating]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {cpu: 100m}}
