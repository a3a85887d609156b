{{- $name := include "schedlint.name" . }}
{{- $selfManaged := eq .Values.certificates.source "self-managed" }}
{{- $requirePathToken := include "schedlint.requirePathToken" . }}
{{- $webhookPort := (.Values.ports).webhook | default 8443 | int }}
{{- $managementPort := (.Values.ports).management | default 9000 | int }}
{{- if eq $webhookPort $managementPort }}
{{- fail "ports.webhook and ports.management must differ" }}
{{- end }}
{{- /* The files are part of the pod. In a shared ConfigMap, a bad upgrade would reach the old replicas too. */}}
{{- $files := dict "schedlint.io/config.yaml" (toYaml .Values.config) }}
{{- with .Values.certificates.clientCA }}
{{- $_ := set $files "schedlint.io/client-ca.crt" . }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  {{- include "schedlint.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- /* An old pod goes only once a new one is ready, unless it may hold the only place for the new one. */}}
  {{- $exclusive := or .Values.hostNetwork ((.Values.affinity).podAntiAffinity).requiredDuringSchedulingIgnoredDuringExecution }}
  strategy:
    {{- .Values.strategy | default (dict "type" "RollingUpdate" "rollingUpdate" (dict "maxUnavailable" (ternary 0 1 (empty $exclusive)))) | toYaml | nindent 4 }}
  selector:
    matchLabels:
      {{- include "schedlint.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- toYaml (merge (include "schedlint.labels" . | fromYaml) .Values.podLabels) | nindent 8 }}
      annotations:
        {{- toYaml (merge (dict) $files (.Values.podAnnotations | default dict)) | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      securityContext:
        {{- $pod := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
        {{- include "schedlint.overlay" (list $pod .Values.podSecurityContext) | nindent 8 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "schedlint.selector" $ | nindent 14 }}
        {{- end }}
      {{- range $field, $value := dict "imagePullSecrets" .Values.image.pullSecrets | merge (pick .Values "priorityClassName" "nodeSelector" "tolerations" "affinity") }}
      {{- if $value }}
      {{- toYaml (dict $field $value) | nindent 6 }}
      {{- end }}
      {{- end }}
      containers:
        - name: schedlint
          image: {{ include "schedlint.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --host=0.0.0.0
            - --port={{ $webhookPort }}
            - --management-port={{ $managementPort }}
            - --config=/etc/schedlint/config/config.yaml
            - --log-format={{ .Values.logFormat }}
            {{- if $selfManaged }}
            - --tls-secret={{ include "schedlint.tlsSecret" . }}
            - --tls-name={{ include "schedlint.host" . }}
            {{- else }}
            - --tls-cert=/etc/schedlint/tls/tls.crt
            - --tls-key=/etc/schedlint/tls/tls.key
            {{- end }}
            {{- if or $selfManaged $requirePathToken }}
            - --webhook-configuration={{ $name }}
            {{- end }}
            {{- if $requirePathToken }}
            - --require-path-token
            {{- end }}
            {{- if .Values.certificates.clientCA }}
            - --client-ca=/etc/schedlint/config/client-ca.crt
            {{- end }}
          env:
            # A fieldRef is applied as a whole, so one that leaves out its default conflicts with a second manager.
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            # Reports are owned by this ClusterRole, so that they go when the release does.
            - name: REPORT_OWNER
              value: {{ $name }}
            # With this an image of the first release needs no /tmp either. An emptyDir would stop `kubectl drain`.
            - name: QUARKUS_VERTX_CLASSPATH_RESOLVING
              value: "false"
            {{- with .Values.javaOptions }}
            - name: SCHEDLINT_JAVA_OPTS
              value: {{ . | quote }}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: https
              containerPort: {{ $webhookPort }}
            - name: management
              containerPort: {{ $managementPort }}
          startupProbe:
            httpGet:
              path: /q/health/live
              port: management
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet:
              path: /q/health/live
              port: management
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /q/health/ready
              port: management
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Keeps answering until the API server has seen this pod leave the Service.
            preStop:
              sleep:
                seconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            {{- /* A kubelet takes the user from the image, but not its group. OpenShift would refuse a fixed user. */}}
            {{- $container := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) }}
            {{- if not (hasKey (.Values.podSecurityContext | default dict) "runAsGroup") }}
            {{- $_ := set $container "runAsGroup" 65532 }}
            {{- end }}
            {{- include "schedlint.overlay" (list $container .Values.securityContext) | nindent 12 }}
          volumeMounts:
            - name: config
              mountPath: /etc/schedlint/config
              readOnly: true
            {{- if not $selfManaged }}
            - name: tls
              mountPath: /etc/schedlint/tls
              readOnly: true
            {{- end }}
      volumes:
        - name: config
          downwardAPI:
            items:
              {{- range $annotation, $_ := $files }}
              - path: {{ base $annotation }}
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.annotations['{{ $annotation }}']
              {{- end }}
        {{- if not $selfManaged }}
        - name: tls
          secret:
            secretName: {{ include "schedlint.tlsSecret" . }}
        {{- end }}
