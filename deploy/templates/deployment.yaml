{{- $name := include "schedlint.name" . }}
{{- $selfManaged := eq .Values.certificates.source "self-managed" }}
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
  {{- $exclusive := ((.Values.affinity).podAntiAffinity).requiredDuringSchedulingIgnoredDuringExecution }}
  strategy:
    {{- toYaml (dict "type" "RollingUpdate" "rollingUpdate" (dict "maxUnavailable" (ternary 0 1 (empty $exclusive)))) | nindent 4 }}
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
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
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
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --host=0.0.0.0
            - --port=8443
            - --management-port=9000
            - --config=/etc/schedlint/config/config.yaml
            - --log-format={{ .Values.logFormat }}
            {{- if $selfManaged }}
            - --tls-secret={{ include "schedlint.tlsSecret" . }}
            - --webhook-configuration={{ $name }}
            - --tls-name={{ include "schedlint.host" . }}
            {{- else }}
            - --tls-cert=/etc/schedlint/tls/tls.crt
            - --tls-key=/etc/schedlint/tls/tls.key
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
          ports:
            - name: https
              containerPort: 8443
            - name: management
              containerPort: 9000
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
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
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
