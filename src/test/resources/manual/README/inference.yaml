apiVersion: apps/v1
kind: Deployment
metadata:
  name: inference
  namespace: ml
spec:
  replicas: 2
  selector:
    matchLabels: {app: inference}
  template:
    metadata:
      labels: {app: inference}
    spec:
      nodeSelector:
        nvidia.com/gpu.product: H100-80GB
      tolerations:
        - {key: dedicated, value: gpu, effect: NoSchedule}
      containers:
        - name: inference
          image: example.com/inference:1.0
          resources:
            limits: {nvidia.com/gpu: "1"}
