image:
  # Build it from the Dockerfile, push it where your nodes can pull it, and name it here.
  repository: schedlint
  # Empty means the chart's appVersion.
  tag: ""
  # sha256:..., which then decides what is pulled.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2

# The Deployment's. Empty keeps every old pod until a new one is ready; with hostNetwork or a required anti-affinity, all but one.
strategy: {}

# For an API server that cannot reach pod addresses, as on EKS with another network plugin. The ports must be free on the nodes.
hostNetwork: false
ports:
  webhook: 8443
  management: 9000

# The settings file, key for key: see docs/configuration.md.
config:
  defaultMode: warn

# text or json
logFormat: text

webhook:
  # After this long the API server admits the workload without an answer.
  timeoutSeconds: 5
  # Answer only the API server, which the replicas recognize by a random token that they keep in the webhook's path.
  # If false, any pod that can reach the Service can ask about any namespace: see docs/operations.md.
  requirePathToken: true
  # Never sent to schedlint. Its own namespace is always left out as well.
  excludedNamespaces: [kube-system]
  # Label selectors that narrow further which workloads are sent.
  namespaceSelector: {}
  objectSelector: {}
  # For the ValidatingWebhookConfiguration. On AKS: admissions.enforcer/disabled: "true"
  annotations: {}

# Warns people whose `kubectl cordon`, `taint` or `label` leaves workloads with nowhere to go. Never denies.
nodeGuard:
  enabled: false

operatorKinds:
  # Read and review the operators' kinds in files/workload-kinds.yaml. Those under config.workloadKinds always are.
  builtIn: true

certificates:
  # self-managed: the replicas make and rotate their own. cert-manager: a Certificate. secret: a Secret of your own.
  source: self-managed
  certManager:
    # An issuer of yours that fills ca.crt. Empty makes a private CA.
    issuerRef: {}
  secret:
    # A kubernetes.io/tls Secret in the release's namespace, valid for RELEASE.NAMESPACE.svc.
    name: ""
    # Its CA, as PEM: --set-file certificates.secret.caBundle=ca.crt
    caBundle: ""
  # A CA, as PEM. When set, callers of the webhook must show a client certificate that it signed.
  clientCA: ""

networkPolicy:
  enabled: false
  # NetworkPolicy peers that may reach each port; empty means any. The API server usually needs an ipBlock.
  webhookFrom: []
  metricsFrom: []

monitoring:
  # The first two need the Prometheus operator; the third is a ConfigMap for Grafana's dashboard sidecar.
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

# Enough for 5,000 nodes and 150,000 pods: see docs/performance.md. A CPU limit would only add latency.
resources:
  requests:
    # For the start, which takes about ten CPU seconds. On a busy node the request is all that a pod gets.
    cpu: 500m
    memory: 512Mi
  limits:
    memory: 640Mi

# Extra JVM flags, such as -Xmx1g together with a higher memory limit.
javaOptions: ""
# More entries for the container's env.
extraEnv: []

# Laid key by key over settings that meet the restricted Pod Security Standard, with group 65532 and a read-only root.
podSecurityContext: {}
securityContext: {}

podDisruptionBudget:
  enabled: true

priorityClassName: ""
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
podAnnotations: {}
podLabels: {}
