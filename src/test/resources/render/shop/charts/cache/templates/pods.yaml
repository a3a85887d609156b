{{- range $name := .Values.names }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
spec:
  nodeSelector:
    disk: {{ $.Values.diskType }}
  containers:
    - name: main
      image: example.com/cache
      resources:
        requests: {memory: {{ $.Values.memory }}}
{{- end }}
