{{- if .Values.podDisruptionBudget.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "schedlint.name" . }}
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # A broken schedlint must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "schedlint.selector" . | nindent 6 }}
{{- end }}
