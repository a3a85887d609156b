{{- if .Values.legacy.enabled }}
apiVersion: v1
kind: Pod
metadata:
  name: legacy-on-{{ .Capabilities.KubeVersion.Minor }}
spec:
  nodeSelector:
    disk: sdd
  containers:
    - {name: main, image: example.com/legacy}
{{- end }}
