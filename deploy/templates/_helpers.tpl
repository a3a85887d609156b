{{- define "schedlint.name" -}}
{{- if contains "schedlint" .Release.Name }}{{ .Release.Name }}{{ else }}{{ .Release.Name }}-schedlint{{ end -}}
{{- end }}

{{- define "schedlint.selector" -}}
app.kubernetes.io/name: schedlint
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "schedlint.labels" -}}
{{ include "schedlint.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The namespace and labels of every namespaced object; labels come last so that more can follow. */}}
{{- define "schedlint.metadata" -}}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "schedlint.labels" . | nindent 2 }}
{{- end }}

{{- define "schedlint.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}{{ with .Values.image.digest }}@{{ . }}{{ end }}
{{- end }}

{{/* Takes a list of two maps, and lays the second's keys over the first's. Unlike merge, it lets false and 0 win. */}}
{{- define "schedlint.overlay" -}}
{{- $result := first . }}
{{- range $key, $value := last . }}
{{- $_ := set $result $key $value }}
{{- end }}
{{- toYaml $result }}
{{- end }}

{{/* The name that the API server expects in the serving certificate. */}}
{{- define "schedlint.host" -}}
{{ include "schedlint.name" . }}.{{ .Release.Namespace }}.svc
{{- end }}

{{/* Each source has its own Secret, because a Secret's type cannot change when the source does. */}}
{{- define "schedlint.tlsSecret" -}}
{{- if eq .Values.certificates.source "secret" -}}
{{ required "certificates.source=secret needs certificates.secret.name" .Values.certificates.secret.name }}
{{- else if eq .Values.certificates.source "cert-manager" -}}
{{ include "schedlint.name" . }}-tls
{{- else -}}
{{ include "schedlint.name" . }}-certs
{{- end -}}
{{- end }}

{{/* "true" or empty. The default is repeated here for `helm upgrade --reuse-values`. */}}
{{- define "schedlint.requirePathToken" -}}
{{- if dig "requirePathToken" true .Values.webhook }}true{{ end -}}
{{- end }}

{{/* What both webhooks share. They fail open in every mode: schedlint being down must never stop a deploy. */}}
{{- define "schedlint.webhook" -}}
admissionReviewVersions: [v1]
failurePolicy: Ignore
timeoutSeconds: {{ .Values.webhook.timeoutSeconds }}
clientConfig:
  service:
    name: {{ include "schedlint.name" . }}
    namespace: {{ .Release.Namespace | quote }}
    {{- /* With a token the replicas set the path. If the chart set one too, every upgrade or sync would undo theirs. */}}
    {{- if not (include "schedlint.requirePathToken" .) }}
    path: /validate
    {{- end }}
    port: 443
  {{- if eq .Values.certificates.source "secret" }}
  caBundle: {{ required "certificates.source=secret needs certificates.secret.caBundle" .Values.certificates.secret.caBundle | b64enc }}
  {{- end }}
{{- end }}

{{/* The custom kinds that are read and reviewed, as JSON under "all". A declared one takes the place of a built-in one. */}}
{{- define "schedlint.workloadKinds" -}}
{{- $entries := compact (.Values.config.workloadKinds | default list) }}
{{- if dig "builtIn" true (.Values.operatorKinds | default dict) }}
{{- $entries = concat (.Files.Get "files/workload-kinds.yaml" | fromYaml).workloadKinds $entries }}
{{- end }}
{{- $all := dict }}
{{- range $entries }}
{{- $resource := .resource | default (printf "%ss" (lower .kind)) }}
{{- $set := first (compact .podSets) }}
{{- $scales := and (eq (len .podSets) 1) (eq (toString $set.replicas) "/spec/replicas") (not $set.times) }}
{{- $versions := compact (.versions | default list) | default (list "*") }}
{{- $_ := set $all (printf "%s/%s" .group .kind) (dict "group" .group "resource" $resource "versions" $versions "scales" $scales) }}
{{- end }}
{{- toJson (dict "all" $all) }}
{{- end }}

{{/* Grants a role to the ServiceAccount. Takes a list: the root context, the role's kind, the role's name. */}}
{{- define "schedlint.binding" -}}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ index . 1 }}
  name: {{ index . 2 }}
subjects:
  - kind: ServiceAccount
    name: {{ include "schedlint.name" (first .) }}
    namespace: {{ (first .).Release.Namespace | quote }}
{{- end }}
