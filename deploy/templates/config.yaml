apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "schedlint.name" . }}
  {{- include "schedlint.metadata" . | nindent 2 }}
data:
  config.yaml: |
    {{- toYaml .Values.config | nindent 4 }}
  {{- with .Values.certificates.clientCA }}
  client-ca.crt: {{ . | quote }}
  {{- end }}
