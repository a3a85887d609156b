apiVersion: apps/v1
kind: Deployment
metadata:
  name: encode
  namespace: shop
spec:
  replicas: 6
  selector:
    matchLabels: {app: encode}
  template:
    metadata:
      labels: {app: encode}
    spec:
      nodeSelector:
        karpenter.sh/capacity-type: spot
      containers:
        - name: encode
          image: example.com/encode:1.0
          resources:
            requests: {cpu: "6", memory: 4Gi}
