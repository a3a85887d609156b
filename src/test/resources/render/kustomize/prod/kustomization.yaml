namePrefix: prod-
namespace: shop
resources:
  - ../base
configMapGenerator:
  - name: settings
    files: [settings.txt]
replicas:
  - name: web
    count: 2 # one may fail
patches:
  - path: size.yaml
  - target: {kind: Deployment, name: web}
    patch: |-
      - op: add
        path: /spec/template/spec/nodeSelector/kubernetes.io~1arch
        value: amd64 # no other image
