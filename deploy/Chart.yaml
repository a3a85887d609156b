apiVersion: v2
name: schedlint
description: Says at apply time when a workload's pods will not run, why, and what to change.
type: application
version: 0.2.0
appVersion: "0.2.0"
kubeVersion: ">=1.31.0-0"
keywords: [admission, scheduling, lint]
