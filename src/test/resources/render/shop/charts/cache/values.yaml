diskType: ssd
memory: 64Mi
