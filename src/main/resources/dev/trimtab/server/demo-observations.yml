# What `demo --observations` adds. The demo runs a worker of its own, with a simulated load.
trimtab:
  clusters.demo.workers: radio/calibrate/worker
  worker.embedded: false
  observations:
    inputs.raw: ${trimtab.data}/raw
    outputs.calibrated: ${trimtab.data}/calibrated
  schedules.workers:
    process: right-size-containers
    cron: "*/5 * * * *"
    variables: {cluster: demo, namespace: radio, mode: follow}
