# For `promtool test rules`. Each case lists all alerts that fire, so a healthy series beside the fault must stay quiet.
rule_files: [../../../../deploy/files/alerts.yaml]
tests:
  - name: a healthy install is quiet, even with one replica down and a passing error
    interval: 1m
    input_series:
      - {series: 'up{job="schedlint",pod="a"}', values: 1x120}
      - {series: 'up{job="schedlint",pod="b"}', values: 0x120}
      - {series: schedlint_view_stale, values: 0x116 1x3}
      - {series: 'schedlint_review_errors_total{reason="timeout"}', values: 0x115 1x4}
      - {series: 'apiserver_admission_webhook_fail_open_count{name="another.example"}', values: 0+5x120}
      - {series: 'schedlint_predictions_total{verdict="never",outcome="held"}', values: 0+1x120}
      - {series: 'schedlint_predictions_total{verdict="schedulable",outcome="contradicted"}', values: 0+1x120}
      # One long ago, and one on a node that someone added.
      - {series: 'schedlint_predictions_total{verdict="never",outcome="contradicted",pod="a"}', values: 0x9 1x90 2x19}
      - {series: 'schedlint_predictions_excused_total{pod="a"}', values: 0x100 1x19}
      - {series: 'schedlint_review_duration_seconds_bucket{le="0.01"}', values: 0+100x120}
      - {series: 'schedlint_review_duration_seconds_bucket{le="+Inf"}', values: 0+100x120}
      - {series: 'schedlint_certificate_expiry_timestamp_seconds{certificate="serving"}', values: 2592000x120}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2h, exp_samples: []}
  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: 'up{job="schedlint",pod="a"}', values: 0x120}
      - {series: schedlint_view_stale, values: 1x120}
      - {series: 'schedlint_review_errors_total{reason="timeout"}', values: 0+1x120}
      - {series: 'apiserver_admission_webhook_fail_open_count{name="workloads.schedlint.io"}', values: 0+5x120}
      - {series: 'schedlint_review_duration_seconds_bucket{le="0.01"}', values: 0+90x120}
      - {series: 'schedlint_review_duration_seconds_bucket{le="1.0"}', values: 0+100x120}
      - {series: 'schedlint_review_duration_seconds_bucket{le="+Inf"}', values: 0+100x120}
      - {series: 'schedlint_certificate_expiry_timestamp_seconds{certificate="serving"}', values: 86400x120}
      - {series: 'schedlint_certificate_expiry_timestamp_seconds{certificate="ca"}', values: 2592000x120}
      - {series: 'schedlint_predictions_total{verdict="never",outcome="contradicted",pod="a"}', values: 0x100 1x19}
      - {series: 'schedlint_predictions_excused_total{pod="a"}', values: 0x100 1x19}
      - {series: 'schedlint_predictions_total{verdict="never",outcome="contradicted",pod="b"}', values: 0x110 1x9}
      - {series: 'schedlint_predictions_excused_total{pod="b"}', values: 0x120}
    promql_expr_test:
      - expr: count by (alertname, certificate, reason) (ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples:
          - {labels: '{alertname="SchedlintDown"}', value: 1}
          - {labels: '{alertname="SchedlintFailingOpen"}', value: 1}
          - {labels: '{alertname="SchedlintViewStale"}', value: 1}
          - {labels: '{alertname="SchedlintReviewErrors",reason="timeout"}', value: 1}
          - {labels: '{alertname="SchedlintSlowReviews"}', value: 1}
          - {labels: '{alertname="SchedlintNeverContradicted"}', value: 1}
          - {labels: '{alertname="SchedlintCertificateExpiring",certificate="serving"}', value: 1}
