apiVersion: v1
kind: Service
metadata:
  name: {{ include "schedlint.name" . }}
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "schedlint.selector" . | nindent 4 }}
  ports:
    - name: https
      port: 443
      targetPort: https
    - name: management
      port: 9000
      targetPort: management
