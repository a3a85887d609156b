{{- define "schedlint.namespaceSelector" -}}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: {{ append .Values.webhook.excludedNamespaces .Release.Namespace | uniq | toJson }}
    - key: schedlint.io/mode
      operator: NotIn
      values: ["off"]
    {{- with (.Values.webhook.namespaceSelector).matchExpressions }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
  {{- with (.Values.webhook.namespaceSelector).matchLabels }}
  matchLabels:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- $annotations := deepCopy .Values.webhook.annotations }}
{{- if include "schedlint.requirePathToken" . }}
{{- $_ := set $annotations "schedlint.io/inject-path-token" "true" }}
{{- end }}
{{- if eq .Values.certificates.source "cert-manager" }}
{{- $_ := set $annotations "cert-manager.io/inject-ca-from" (printf "%s/%s" .Release.Namespace (include "schedlint.name" .)) }}
{{- end -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ include "schedlint.name" . }}
  labels:
    {{- include "schedlint.labels" . | nindent 4 }}
  {{- with $annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
webhooks:
  - name: workloads.schedlint.io
    {{- include "schedlint.webhook" . | nindent 4 }}
    sideEffects: NoneOnDryRun
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods, replicationcontrollers, replicationcontrollers/scale]
        scope: Namespaced
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments, replicasets, statefulsets, daemonsets]
        scope: Namespaced
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [deployments/scale, replicasets/scale, statefulsets/scale]
        scope: Namespaced
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [jobs, cronjobs]
        scope: Namespaced
      - apiGroups: [autoscaling]
        apiVersions: [v2]
        operations: [CREATE, UPDATE]
        resources: [horizontalpodautoscalers]
        scope: Namespaced
      - apiGroups: [keda.sh]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [scaledobjects]
        scope: Namespaced
      {{- range (include "schedlint.workloadKinds" . | fromJson).all }}
      - apiGroups: [{{ .group | quote }}]
        apiVersions: {{ toJson .versions }}
        operations: [CREATE, UPDATE]
        resources: [{{ .resource | quote }}{{ if .scales }}, {{ printf "%s/scale" .resource | quote }}{{ end }}]
        scope: Namespaced
      {{- end }}
    {{- include "schedlint.namespaceSelector" . | nindent 4 }}
    {{- with .Values.webhook.objectSelector }}
    objectSelector:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    matchConditions:
      # They are most of a cluster's traffic. Their workload was judged, or else they are judged from the watch.
      - name: not-a-controlled-pod
        expression: >-
          request.resource.resource != 'pods' || !has(object.metadata.ownerReferences)
          || !object.metadata.ownerReferences.exists(owner, has(owner.controller) && owner.controller)
  {{- if .Values.nodeGuard.enabled }}
  - name: nodes.schedlint.io
    {{- include "schedlint.webhook" . | nindent 4 }}
    sideEffects: None
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [nodes]
        scope: Cluster
    matchConditions:
      # Kubelets, controllers and service accounts are all named system:...; system:admin is a person on k3s and OpenShift.
      - name: by-a-person
        expression: >-
          request.userInfo.username == 'system:admin'
          || !(request.userInfo.username.startsWith('system:') || request.userInfo.username.startsWith('eks:')
          || request.userInfo.username == 'aksService'
          || (has(request.userInfo.groups) && 'system:nodes' in request.userInfo.groups))
      - name: changes-scheduling
        expression: >-
          object.spec.?unschedulable.orValue(false) != oldObject.spec.?unschedulable.orValue(false)
          || object.spec.?taints.orValue([]) != oldObject.spec.?taints.orValue([])
          || object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})
  {{- end }}
  - name: changes.schedlint.io
    {{- include "schedlint.webhook" . | nindent 4 }}
    sideEffects: None
    rules:
      {{- range (.Files.Get "files/guarded-kinds.yaml" | fromYaml).guardedKinds }}
      - apiGroups: [{{ .group | quote }}]
        apiVersions: {{ toJson .versions }}
        operations: [CREATE, UPDATE, DELETE]
        resources: [{{ .resource | quote }}]
        scope: "*"
      {{- end }}
    {{- include "schedlint.namespaceSelector" . | nindent 4 }}
    matchConditions:
      # Controllers write annotations, and Flux tries every object in every reconciliation.
      - name: changes-the-spec
        expression: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
