apiVersion: apps/v1
kind: Deployment
metadata:
  name: render
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels: {app: render}
  template:
    metadata:
      labels: {app: render}
    spec:
      nodeSelector:
        karpenter.sh/capacity-type: spot
      containers:
        - name: render
          image: example.com/render:1.0
          resources:
            requests: {cpu: "6", memory: 4Gi}
