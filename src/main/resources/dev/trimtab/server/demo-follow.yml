# What `demo --follow` adds.
trimtab.schedules.follow:
  process: right-size-containers
  cron: "*/5 * * * *"
  variables: {cluster: demo, mode: follow}
