apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: orders, namespace: shop}
spec:
  instances: 4
  affinity:
    podAntiAffinityType: required
    topologyKey: topology.kubernetes.io/zone
  storage: {size: 10Gi}
