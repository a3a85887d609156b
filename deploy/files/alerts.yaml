# schedlint fails open, so nobody notices when it breaks: these alerts are the only sign.
groups:
  - name: schedlint
    rules:
      - alert: SchedlintDown
        expr: absent(up{job="schedlint"} == 1)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No schedlint replica is up, so workloads are admitted without being checked.
      - alert: SchedlintFailingOpen
        expr: sum(rate(apiserver_admission_webhook_fail_open_count{name=~".+\\.schedlint\\.io"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The API server's calls to schedlint fail. Check the certificate, the caBundle, the path token and the network.
      - alert: SchedlintViewStale
        expr: schedlint_view_stale == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A replica's copy of the cluster is out of date, so its verdicts are unknown. Its log names the watch that fails.
      - alert: SchedlintReviewErrors
        expr: sum by (reason) (rate(schedlint_review_errors_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Admission reviews keep ending without a verdict ({{ $labels.reason }}).
      - alert: SchedlintSlowReviews
        expr: histogram_quantile(0.99, sum by (le) (rate(schedlint_review_duration_seconds_bucket[5m]))) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The 99th percentile of admission review time is over half a second. Check CPU throttling and memory.
      # Leaves out workloads that ran on a node that someone may have added by hand, as schedlint advised.
      # The threshold is 0.5 because increase() extrapolates.
      - alert: SchedlintNeverContradicted
        expr: >-
          sum(increase(schedlint_predictions_total{verdict="never",outcome="contradicted"}[1h]))
          - (sum(increase(schedlint_predictions_excused_total[1h])) or vector(0)) > 0.5
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A workload ran although its verdict was never, so enforce mode would deny a good deploy. The replicas' logs name the setting to add.
      - alert: SchedlintCertificateExpiring
        expr: min by (certificate) (schedlint_certificate_expiry_timestamp_seconds) - time() < 7 * 24 * 3600
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.certificate }} certificate expires within a week.
