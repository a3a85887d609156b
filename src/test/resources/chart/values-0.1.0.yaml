# The defaults of the first release, which `helm upgrade --reuse-values` puts in place of those of the chart.
image:
  repository: schedlint
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
replicas: 2
config:
  defaultMode: warn
logFormat: text
webhook:
  timeoutSeconds: 5
  excludedNamespaces: [kube-system]
  annotations: {}
nodeGuard:
  enabled: false
certificates:
  source: self-managed
  certManager:
    issuerRef: {}
  secret:
    name: ""
    caBundle: ""
  clientCA: ""
networkPolicy:
  enabled: false
  webhookFrom: []
  metricsFrom: []
monitoring:
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  alerts:
    enabled: false
    labels: {}
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"
resources:
  requests:
    cpu: 100m
    memory: 512Mi
  limits:
    memory: 640Mi
javaOptions: ""
podDisruptionBudget:
  enabled: true
priorityClassName: ""
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
podAnnotations: {}
podLabels: {}
