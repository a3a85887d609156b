web:
  nodeSelector: {}
