trimtab.observations:
  inputs: {raw: "${trimtab.data}/raw"}
  outputs: {calibrated: "${trimtab.data}/calibrated"}
trimtab.watches.incoming: {folder: raw/incoming, poll: 100ms, settle: 100ms}
# Tests play the worker.
trimtab.worker.embedded: false

# A second cluster, whose containers no test of the demo's cluster has resized or declined.
trimtab.clusters.lab: {type: simulated, speed: 2400, workers: radio/calibrate/worker}
