# The two parts have the same values, so that only a render tells whose is whose.
front:
  replicaCount: 1
  nodeSelector: {}
  tolerations: []
  antiAffinity: none
  resources:
    requests: {cpu: 100m, memory: 64Mi}
store:
  replicaCount: 1
  nodeSelector: {}
  tolerations: []
  antiAffinity: none
  resources:
    requests: {cpu: 100m, memory: 64Mi}
legacy:
  enabled: false
