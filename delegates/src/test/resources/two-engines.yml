trimtab:
  clusters.shards: {type: simulated}
  apply: {first-wave: 2, wave-size: 6, poll: 250ms, watch: 5m}
  dispatch.poll: 250ms
server: {address: 127.0.0.1, port: 0}
spring:
  flyway.enabled: false
  main.banner-mode: "off"
  autoconfigure.exclude: org.camunda.bpm.spring.boot.starter.webapp.CamundaBpmWebappAutoConfiguration
camunda.bpm:
  authorization.enabled: false
  auto-deployment-enabled: false
  job-execution: {wait-time-in-millis: 50, max-wait: 200}
  generic-properties.properties.enable-cmd-exception-logging: false
logging.level.root: error
