# What every environment shares.
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      nodeSelector:
        disk: ssd # for the index
      containers:
        - name: proxy
          image: example.com/proxy
        - name: main
          image: example.com/main
          resources:
            requests: {cpu: 100m}
