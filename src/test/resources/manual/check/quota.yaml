apiVersion: v1
kind: ResourceQuota
metadata: {name: payments-compute, namespace: payments}
spec:
  hard: {requests.cpu: "4"}
