# schedlint fails open, so nobody notices when it breaks: these alerts are the only sign.
groups:
  - name: schedlint
    rules:
      - alert: SchedlintDown
        expr: absent(up{job="schedlint"} == 1)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No schedlint replica answers, so workloads are admitted unjudged.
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
          summary: A replica has lost sight of the cluster, and answers unknown. Its log names the watch that fails.
      - alert: SchedlintReviewErrors
        expr: sum by (reason) (rate(schedlint_review_errors_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Reviews keep ending without a verdict ({{ $labels.reason }}).
      - alert: SchedlintSlowReviews
        expr: histogram_quantile(0.99, sum by (le) (rate(schedlint_review_duration_seconds_bucket[5m]))) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One review in a hundred takes over half a second. Check CPU throttling and memory.
      # Less those on a node that someone may have added on our advice. increase() extrapolates, hence the half.
      - alert: SchedlintNeverContradicted
        expr: >-
          sum(increase(schedlint_predictions_total{verdict="never",outcome="contradicted"}[1h]))
          - (sum(increase(schedlint_predictions_excused_total[1h])) or vector(0)) > 0.5
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A workload that was judged never has run, so enforce would deny a good deploy. The replicas' logs give the setting to add.
      - alert: SchedlintCertificateExpiring
        expr: min by (certificate) (schedlint_certificate_expiry_timestamp_seconds) - time() < 7 * 24 * 3600
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.certificate }} certificate expires within a week.
