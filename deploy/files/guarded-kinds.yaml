# A change to one of these is checked against the workloads that already run. It gets warnings, and is never denied.
# schedlint must watch the kind.
guardedKinds:
  - {group: "", versions: [v1], resource: resourcequotas}
  - {group: "", versions: [v1], resource: limitranges}
  - {group: karpenter.sh, versions: [v1, v1beta1], resource: nodepools}
  - {group: kueue.x-k8s.io, versions: [v1beta2, v1beta1], resource: clusterqueues}
