apiVersion: batch/v1
kind: Job
metadata:
  name: train
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: training}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: "1"}
