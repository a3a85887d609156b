apiVersion: v1
kind: Node
metadata: {name: fast, labels: {disk: ssd, kubernetes.io/arch: amd64, kubernetes.io/hostname: fast}}
status: {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: slow, labels: {disk: spinning, kubernetes.io/arch: amd64, kubernetes.io/hostname: slow}}
status: {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: gpu, labels: {pool: gpu, kubernetes.io/hostname: gpu}}
spec: {taints: [{key: gpu, value: "true", effect: NoSchedule}]}
status: {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}
---
apiVersion: v1
kind: Pod
metadata: {name: finished, namespace: default}
spec: {containers: [{name: main, image: registry.example/main}]}
status: {phase: Succeeded}
