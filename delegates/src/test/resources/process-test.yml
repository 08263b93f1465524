trimtab:
  clusters:
    shards: {type: simulated}
    # These two have no login, and so no address.
    kube: {type: kubernetes, kubernetes.kubeconfig: "${trimtab.data}/missing"}
    nova:
      type: openstack
      openstack: {clouds-file: "${trimtab.data}/missing", cloud: nova}
      power: {limit-watts: 800, meter: none}
    teams:
      type: simulated
      owners: {shop: shop-owners, radio: radio-owners, lab: lab-owners}
      deploy-namespaces: ["*"]
    nightly:
      type: simulated
      windows: [{from: "22:00", to: "04:00"}]
    # The simulator cannot be reset, so each test that changes containers has a cluster of its own.
    whole: {type: simulated}
    unchanged: {type: simulated}
    faulty: {type: simulated}
    edited: {type: simulated}
    harmed: {type: simulated}
    following: {type: simulated}
    surveyed: {type: simulated, deploy-namespaces: [gallery]}
    balanced: {type: simulated}
    missed: {type: simulated}
    stuck: {type: simulated}
    cancelled: {type: simulated}
    standing: {type: simulated}
    crashing: {type: simulated}
    drained: {type: simulated}
    shared: {type: simulated}
    deployed: {type: simulated, deploy-namespaces: [gallery]}
    undeployed: {type: simulated, deploy-namespaces: [gallery]}
    cooling: {type: simulated}
    grown: {type: simulated}
    evacuated: {type: simulated}
    stateful: {type: simulated}
    raced: {type: simulated, deploy-namespaces: [gallery]}
    updated: {type: simulated, deploy-namespaces: [gallery]}
    batch: {type: simulated, jobs.wide: {command: [solve], processors: 9}}
    batch-nightly: {type: simulated, windows: [{from: "07:30", to: "09:00"}]}
    creating: {type: simulated}
    migrating: {type: simulated}
    green: {type: simulated}
    green-evenings: {type: simulated, windows: [{from: "19:00", to: "23:00"}]}
    allotted: {type: simulated}
    owned-cloud: {type: simulated, owners: {demo: demo-owners}}
  schedules:
    hourly: {process: move-shards, cron: "0 * * * *", variables: {cluster: shards}}
  observations:
    inputs: {raw: "${trimtab.data}/raw"}
    outputs: {out: "${trimtab.data}/out"}
  limits: {max-actions: 20, cool-down: 12h}
  apply: {first-wave: 2, wave-size: 6, in-place-per-minute: 15, pause-after-failures: 3}
  # Only the tests of notices let a courier run.
  notices:
    public-url: https://trimtab.example.com/
    attempts: 3
    smtp: {host: 127.0.0.1, security: none, username: trimtab, from: trimtab@example.com}
    channels:
      chat: {webhook: "${test.webhooks}/chat"}
      ci: {webhook: "${test.webhooks}/ci", events: [run-ended]}
      shop: {webhook: "${test.webhooks}/shop", groups: [shop-owners]}
      typo: {webhook: "${test.webhooks}/typo", groups: [aprovers], events: [plan-waiting]}
      night: {webhook: "${test.webhooks}/night", clusters: [nightly]}
      owners: {mail-approvers: true, clusters: [whole]}
      inbox: {mail: [ops@example.com], mail-approvers: true}
spring:
  datasource.url: jdbc:h2:mem:process-test;LOCK_TIMEOUT=10000
  flyway.enabled: false
  autoconfigure.exclude: org.camunda.bpm.spring.boot.starter.webapp.CamundaBpmWebappAutoConfiguration
  main.banner-mode: "off"
camunda.bpm:
  # Off, so that these tests show what Trimtab itself refuses. The server tests have it on.
  authorization.enabled: false
  auto-deployment-enabled: false
  job-execution.enabled: false
  generic-properties.properties.general-resource-whitelist-pattern: "[a-z-]+"
logging.level:
  root: error
  org.camunda: "off"
