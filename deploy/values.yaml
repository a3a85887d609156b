image:
  # Build the image from the Dockerfile, push it to a registry that your nodes can pull from, and name it here.
  repository: schedlint
  # Empty means the chart's appVersion.
  tag: ""
  # A digest such as sha256:... If set, it decides which image is pulled, whatever the tag.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2

# The Deployment's update strategy. If empty, an old pod is stopped only after a new one is ready.
# With hostNetwork or a required anti-affinity, one old pod may be stopped first to make room.
strategy: {}

# Set this if the API server cannot reach pod addresses, as on EKS with a network plugin other than Amazon's.
# The ports below must then be free on the nodes.
hostNetwork: false
ports:
  webhook: 8443
  management: 9000

# schedlint's settings. This block becomes the settings file: see docs/reference/settings.md.
config:
  defaultMode: warn

# The format of the log: text or json.
logFormat: text

webhook:
  # After this long the API server admits the workload without an answer.
  timeoutSeconds: 5
  # Answer only the API server, which the replicas recognize by a random token that they keep in the webhook's path.
  # If false, any pod that can reach the Service can ask about any namespace: see docs/reference/security.md.
  requirePathToken: true
  # Workloads in these namespaces are never sent to schedlint. Its own namespace is always excluded as well.
  excludedNamespaces: [kube-system]
  # Label selectors that further restrict which workloads are sent to schedlint.
  namespaceSelector: {}
  objectSelector: {}
  # Annotations for the ValidatingWebhookConfiguration. On AKS, set admissions.enforcer/disabled: "true"
  annotations: {}

# Warns a person whose `kubectl cordon`, `taint` or `label` leaves pods that cannot be rescheduled. It never denies.
nodeGuard:
  enabled: false

operatorKinds:
  # Watch and check the operators' custom resources that files/workload-kinds.yaml lists.
  # The kinds under config.workloadKinds are checked even if this is false.
  builtIn: true

certificates:
  # Where the webhook's serving certificate comes from:
  #   self-managed  the replicas issue and rotate it themselves
  #   cert-manager  the chart creates a cert-manager Certificate
  #   secret        you provide it in a Secret
  source: self-managed
  certManager:
    # Your own issuer, which must fill in ca.crt. If empty, the chart creates a private CA.
    issuerRef: {}
  secret:
    # A kubernetes.io/tls Secret in the release's namespace, valid for RELEASE.NAMESPACE.svc.
    name: ""
    # The CA that signed that certificate, as PEM: --set-file certificates.secret.caBundle=ca.crt
    caBundle: ""
  # A CA, as PEM. When set, callers of the webhook must present a client certificate that this CA signed.
  clientCA: ""

networkPolicy:
  enabled: false
  # NetworkPolicy peers that may reach each port; empty means any. The API server usually needs an ipBlock.
  webhookFrom: []
  metricsFrom: []

monitoring:
  # serviceMonitor and alerts need the Prometheus operator. dashboard is a ConfigMap for Grafana's dashboard sidecar.
  # See docs/reference/monitoring.md.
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

# Enough for 5,000 nodes and 150,000 pods: see docs/reference/chart.md. A CPU limit would only add latency.
resources:
  requests:
    # Sized for startup, which takes about ten CPU seconds. On a busy node, a pod gets no more CPU than it requests.
    cpu: 500m
    memory: 512Mi
  limits:
    memory: 640Mi

# Extra JVM flags, such as -Xmx1g together with a higher memory limit.
javaOptions: ""
# More entries for the container's env.
extraEnv: []

# Merged key by key into defaults that meet the restricted Pod Security Standard, with group 65532 and a read-only
# root filesystem.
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
