{{- $name := include "schedlint.name" . }}
{{- if eq .Values.certificates.source "self-managed" }}
# The replicas fill it. It is part of the release so that uninstalling removes it.
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "schedlint.tlsSecret" . }}
  {{- include "schedlint.metadata" . | nindent 2 }}
type: Opaque
{{- else if eq .Values.certificates.source "cert-manager" }}
{{- $issuer := .Values.certificates.certManager.issuerRef }}
{{- if not $issuer }}
{{- $issuer = dict "kind" "Issuer" "name" (print $name "-ca") }}
# A CA between the self-signed issuer and the serving certificate keeps caBundle the same across renewals.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-root
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}-ca
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  isCA: true
  commonName: schedlint CA
  secretName: {{ $name }}-ca
  duration: 87600h
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Never
  issuerRef:
    kind: Issuer
    name: {{ $name }}-root
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-ca
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  ca:
    secretName: {{ $name }}-ca
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  secretName: {{ include "schedlint.tlsSecret" . }}
  dnsNames: [{{ include "schedlint.host" . }}]
  privateKey:
    algorithm: ECDSA
  issuerRef:
    {{- toYaml $issuer | nindent 4 }}
{{- end }}
