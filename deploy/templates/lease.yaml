# Chooses the replica that writes reports. It is part of the release so that uninstalling removes it.
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: schedlint-audit
  {{- include "schedlint.metadata" . | nindent 2 }}
