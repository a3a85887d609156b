# "hunter2" stands wherever a cluster may hold something private.
apiVersion: v1
kind: Namespace
metadata: {name: shop, annotations: {owner: hunter2}}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels: {kubernetes.io/hostname: worker-1, disk: ssd}
  annotations: {note: hunter2}
spec: {providerID: "aws:///eu-west-1a/hunter2"}
status:
  allocatable: {cpu: "8", memory: 16Gi, pods: "110", ephemeral-storage: 100Gi}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  status: |
    autoscalerStatus: Running
    nodeGroups:
    - name: workers
      health: {cloudProviderTarget: 1, minSize: 1, maxSize: 1}
      scaleUp: {backoffInfo: {errorMessage: hunter2}}
