apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {schedlint.io/mode: audit}}
---
apiVersion: v1
kind: Namespace
metadata: {name: batch}
---
apiVersion: v1
kind: Node
metadata:
  name: a-1
  labels: {kubernetes.io/hostname: a-1, kubernetes.io/os: linux, topology.kubernetes.io/zone: a, pool: general, disk: ssd}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata:
  name: b-1
  labels: {kubernetes.io/hostname: b-1, kubernetes.io/os: linux, topology.kubernetes.io/zone: b, pool: general}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {kubernetes.io/hostname: gpu-1, kubernetes.io/os: linux, topology.kubernetes.io/zone: b, pool: gpu}
spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}
status: {allocatable: {cpu: "16", memory: 64Gi, pods: "110", nvidia.com/gpu: "2"}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute, namespace: batch}
spec: {hard: {requests.cpu: "1", pods: "10"}}
