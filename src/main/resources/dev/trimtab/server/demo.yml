# What the demo lays over application.yml. Its cluster runs ten minutes a second, and the loop keeps up.
trimtab:
  clusters.demo:
    type: simulated
    deploy-namespaces: [gallery]
  apply:
    poll: 250ms
    in-place-per-minute: 1200
    disruptive-per-minute: 600
