apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      nodeSelector:
        pool: ${POOL}
      containers:
        - name: web
          image: example.com/web:1.0
          resources:
            requests: {cpu: 250m, memory: 256Mi}
