web:
  nodeSelector:
    pool: genral
