# Every setting, with its default. To change some, put them in a file of the same shape and pass it
# as --settings FILE. Take secrets from the environment: password: ${DB_PASSWORD}.

trimtab:
  # The database, the log and the first passwords. --data DIR overrides it.
  data: ${user.home}/.trimtab

  # The clusters that callers may name. There are none until you add one.
  # clusters:
  #   production:
  #     type: kubernetes         # Or openstack, slurm, yarn or simulated.
  #     kubernetes:
  #       kubeconfig: /etc/trimtab/kubeconfig  # By default KUBECONFIG, ~/.kube/config, or the pod's account.
  #       context: production                  # By default the kubeconfig's current one.
  #       namespaces: [shop, team-*]           # None means all but the system's.
  #       excluded-namespaces: [team-ml]
  #     prometheus:              # Without it, the server samples the metrics API each minute.
  #       url: https://mimir.example.com/prometheus
  #       token-file: /etc/trimtab/token       # Or token, or user and password.
  #       tenant: platform
  #       tenant-header: X-Scope-OrgID
  #       ca-file: /etc/trimtab/ca.pem         # In place of Java's own certificates.
  #       cluster-label: cluster=production    # Where one server holds several clusters.
  #       timeout: 2m
  #       gzip: false                          # Pays only on a slow link.
  #     apply:
  #       way: template          # template, in-place, vpa or export.
  #       export-folder: /gitops # For patches. By default exports/NAME in the data folder.
  #       withdraw-after: 14d    # How long an exported patch may take to reach the cluster.
  #       pending-for: 10m       # How long a pod may wait for room on a node.
  #   cloud:
  #     type: openstack
  #     openstack:
  #       clouds-file: /etc/trimtab/clouds.yaml
  #       cloud: production      # Its entry there. In place of these two:
  #       auth-url: https://keystone.example.com/v3
  #       application-credential-id: 21dced0fd20347869b93710d2b98aae0
  #       application-credential-secret: ${OS_SECRET}
  #       region: RegionOne      # Where the catalogue has several.
  #       endpoint-type: public  # public, internal or admin.
  #       ca-file: /etc/trimtab/ca.pem  # In place of Java's own certificates.
  #       timeout: 10s           # For one call.
  #     prometheus: {url: "http://prometheus:9090"}  # As above. For VM load, and the meter prometheus.
  #     power:
  #       limit-watts: 800       # Required: what a host may draw.
  #       idle-watts: 150        # With peak-watts, used until a host's own curve is learned.
  #       peak-watts: 900
  #       meter: ipmi            # ipmi, redfish, prometheus or none.
  #       bmc:
  #         address: "{short}-bmc.example.com"  # {host} is the host's name, {short} its first part.
  #         port: 623                          # By default 623 for ipmi, 443 for redfish.
  #         user: trimtab
  #         password-file: /etc/trimtab/bmc    # Or password.
  #         timeout: 45s                       # For one host.
  #         cipher: 17                         # ipmi. By default 17, else 3.
  #         privilege: user                    # ipmi: user, operator or administrator.
  #         sensor: Pwr Consumption            # ipmi. By default DCMI, else the sensor list's total.
  #         ca-file: /etc/trimtab/bmc-ca.pem   # redfish. In place of Java's own certificates.
  #         fingerprints: []                   # redfish. SHA-256 of self-signed certificates to trust.
  #         system: Node1                      # redfish. Where one BMC serves several nodes.
  #         chassis: Blade1                    # redfish. By default the system's own.
  #       hosts:                 # Exceptions: any setting above, for these names or patterns.
  #         - {names: [gpu-*], limit-watts: 2400, meter: redfish}
  #         - {names: [node7.example.com], bmc: {address: 10.0.8.7}}
  #       round: 3m              # The deadline for reading all hosts.
  #       at-once: 100           # BMCs that are read at the same time.
  #       ipmitool: ipmitool     # The program, on the PATH or by its path.
  #       watts-query:           # For the meter prometheus.
  #         query: ipmi_dcmi_power_consumption_watts
  #         label: instance                    # The label that names the host,
  #         value: "{host}"                    # and what it holds. A port is ignored.
  #         max-age: 3m                        # An older sample is unknown.
  #       vm-load:               # From the cluster's prometheus. Without it, estimated from flavours.
  #         enabled: true
  #         query: my:vm_cores:rate5m          # Cores in use. By default the libvirt exporter's.
  #         label: instance_id                 # The label that holds Nova's id.
  #     templates:               # What create-vm may make. Each thing by its name or its id.
  #       web:
  #         project: shop        # It owns the VMs, and its quota counts.
  #         flavor: m1.small     # A run may name another.
  #         image: ubuntu-24.04  # The same.
  #         network: private     # Or none. The rest are optional.
  #         key-pair: deploy     # One of Trimtab's own user.
  #         security-groups: [default, web]
  #         user-data-file: /etc/trimtab/web.yaml  # For cloud-init. It is read when the server starts.
  #         zone: az1            # Only hosts in this availability zone.
  #         server-group: web    # The VMs join it, and keep to its policy.
  #   hpc:
  #     type: slurm
  #     slurm:
  #       conf: /etc/slurm/slurm.conf      # Required.
  #       output-folder: /scratch/trimtab  # Required: where jobs run and write, as the nodes see it.
  #       programs: /opt/slurm/bin         # The folder of sbatch and the others. By default the PATH.
  #       account: maps          # What jobs are charged to. By default the user's own.
  #       timeout: 10s           # For one command.
  #     # The next three are for the type yarn too, and all but site for simulated.
  #     site: /etc/trimtab/site.yml  # Its watts, sun, prices and battery. Without it, no green epochs.
  #     node-weights: {cpu: 1, memory: 1, disk: 1, network: 1}  # What each load counts in the nodes' order.
  #     jobs:                    # What dispatch-job may run.
  #       tiles:
  #         command: [render-tiles, "{size}", "--layer={layer}"]  # Required. Also takes {processors}.
  #         parameters:          # What callers fill in.
  #           - name: layer
  #             default: streets # Without one, callers must give it.
  #             pattern: 'streets|water'  # By default a plain name: no option, path or space.
  #         processors: 1        # All on one node.
  #         mebibytes: 1024      # For the whole job.
  #         time-limit: 1h       # After that, the job is ended.
  #         queue: short         # A partition or queue. By default the cluster's own.
  #         seconds-per-unit: 0.191  # Of size, until a job has ended. By default unknown.
  #         max-size: 1000000    # The largest size that a caller may give.
  #         max-urgency: 0       # The highest urgency that a caller may give.
  #         deferrable: false    # Whether an approved epoch may make it wait.
  #         scaling: {least: 1, most: 8, serial-share: 0.1}  # If deferrable: the processors it may get.
  #   hadoop:
  #     type: yarn
  #     yarn:
  #       urls: ["http://rm1.example.org:8088"]  # Required: one for each ResourceManager.
  #       user: trimtab          # With Kerberos, a delegation token in its place: token or token-file.
  #       ca-file: /etc/trimtab/ca.pem  # In place of Java's own certificates.
  #       timeout: 5s            # For a ResourceManager's silence during one request.
  #   staging:
  #     type: simulated
  #     usage: usage.csv         # A trace to play, in place of generated workloads.
  #     requests: requests.csv   # The requests that the trace's series start with.
  #     speed: 600               # Simulated seconds for each real one.
  #     # These three are for the type kubernetes too.
  #     workers: radio/calibrate/worker  # The container that the calibration workers run in.
  #     deploy-namespaces: [shop, team-*]  # Where deploy-containers may create workloads. None: nowhere.
  #     shares: true             # Whether projects may apply for a share of it. For kubernetes: false.
  #     # The rest are for any type.
  #     owners: {shop: shop-owners}      # The group that approves each namespace's or project's plans.
  #     windows:                 # When changes may start, on the cluster's clock. None means always.
  #       - {days: [saturday, sunday], from: "22:00", to: "04:00", zone: Europe/Berlin}

  # Processes that start by themselves, as the user `scheduler`. Their plans still need an approval,
  # which may be a standing one.
  # schedules:
  #   hourly:
  #     process: right-size-containers
  #     cron: "0 * * * *"        # Minute, hour, day of month, month, day of week.
  #     zone: UTC                # The zone of those times.
  #     variables: {cluster: staging}

  limits:
    # The most actions in one run, which its plans share. The rest wait for the next.
    max-actions: 200
    # The largest step down, as a share: 0.75 lets 1000m become 250m.
    max-shrink: 0.75
    # The largest step up, as a share: 3 lets 1000m become 4000m.
    max-growth: 3
    # How long after a change a target is not shrunk or rebalanced. Growth does not wait.
    cool-down: 3h

  rightsizing:
    # trimtab, vpa or krr. A replay also takes paper.
    method: trimtab
    # steady: few, lasting changes. follow: requests that move ahead of the load.
    mode: steady
    # The forecaster: auto, or another that docs/forecasting.md lists.
    model: auto
    # A container whose samples cover less is skipped.
    min-history: 1d
    # A container with no sample for longer is skipped.
    stale-after: 3h
    cpu:
      # The share added to the expected use, beside what its variation adds.
      headroom: 0.01
      # The smallest request.
      min-millicores: 25
      # Never lower a CPU request.
      grow-only: false
      # What becomes of a CPU limit. leave: it stays until the need passes it. ratio: it keeps its
      # ratio to the request. headroom: it is a fixed amount over the request.
      limit: leave
      # That fixed amount.
      limit-headroom-millicores: 500
    memory:
      # The least share added to the recent peak. Small containers get more.
      headroom: 0.05
      # The smallest request.
      min-mebibytes: 32
      # Never lower a memory request.
      grow-only: false
      # What becomes of a memory limit: leave, ratio or headroom. Only the last two lower one.
      limit: leave
      # The fixed amount of headroom.
      limit-headroom-mebibytes: 256
    steady:
      # How far back the planner looks.
      history: 14d
      # No memory request goes under the peak of this much time.
      peak-window: 2d
      # The share of a day that the busy level of CPU covers.
      percentile: 0.9
    follow:
      # How far back the planner looks. With a week or less, weekly jobs come as a surprise.
      history: 8d
      # No memory request goes under the peak of this much time.
      peak-window: 1d
      # Takes the place of limits.cool-down.
      cool-down: 30m

  placement:
    # How new and drained pods get their hosts: default, or another that docs/placement.md lists.
    method: default
    # The most moves in a rebalancing plan whose run gives no maxMoves.
    max-moves: 50
    # A schedule proposes moves when the imbalance is over so many points. At 200, hosts are
    # typically 10 percentage points off the cluster's share, in both CPU and memory.
    imbalance-threshold: 200
    # Or when moves could lower the communication cost by more than this share.
    communication-threshold: 0.2

  migration:
    # How migrate-vms picks VMs and hosts: default, ecprf, nova or reactive.
    method: default
    # What forecasts each host's watts: forest, or another that docs/forecasting.md lists.
    model: forest
    # A live migration that copies for longer is aborted. At most apply.action-timeout counts.
    deadline: 15m

  dispatch:
    # The time between two looks at a batch system, while a job runs or waits for room.
    poll: 1s
    # How long an ended job is kept. Run times and the forecast of arrivals learn from these.
    keep: 90d

  prices:
    # What one requested core costs for an hour. With both prices at 0, no money is shown.
    core-hour: 0
    # What one requested GiB costs for an hour.
    gib-hour: 0
    # The unit of both.
    currency: USD

  # The telescopes whose spectra can be calibrated. A file's TELESCOP picks one by its key or names.
  telescopes:
    gbt:
      # The values of TELESCOP that mean this telescope.
      names: [NRAO_GBT]
      # Degrees east, degrees north and metres, for files that state no site.
      site: {longitude: -79.83983, latitude: 38.43312, height: 824.595}
      # The dish as it has been since May 2014.
      gain:
        # The relative gain: a polynomial in degrees, with its constant term first.
        curve: [0.971, 1.24e-3, -1.31e-5]
        # The angle that the curve takes: elevation or zenith.
        angle: zenith
        # In metres.
        diameter: 100
        # At the curve's peak, before the loss to the surface.
        aperture-efficiency: 0.71
        # The surface's rms error.
        surface-microns: 230
        # What is left after rear spillover and ohmic loss.
        loss-efficiency: 0.99
        # dpfu: 2.0              # A measured peak gain in K/Jy, in place of the four above.
      # tcal: 1.5                # The diode's temperature in kelvin, in place of the file's.
      # columns: {TCAL: TDIODE}  # The file's own names for SDFITS columns.
    nanshan:
      # Its gain curve is not public, so Jy is refused until you add one.
      site: {longitude: 87.178, latitude: 43.471, height: 2080}

  # A spectrum beyond any of these is doubtful, and goes to a review.
  calibration:
    # The lowest believable system temperature, in kelvin.
    min-tsys: 5
    # The highest.
    max-tsys: 500
    # The highest Tsys of a scan's integrations over the lowest. The same limit holds for the
    # signal's power over the reference's.
    max-tsys-spread: 1.5
    # The factor by which the noise may differ from the radiometer equation's, either way.
    max-noise-ratio: 1.5
    # The share of the data that may be blank or flagged.
    max-flagged: 0.2
    # The lowest elevation, in degrees.
    min-elevation: 5

  approval:
    # How long a plan is good for. After that it cannot be approved, and no more of it starts.
    expiry: 24h
    # How long a rejected or excluded action is not proposed again.
    declined-for: 3d

  apply:
    # The size of the first wave. If any of it does harm, the rest of the plan is skipped.
    first-wave: 3
    # The size of each later wave.
    wave-size: 50
    # The most in-place changes that start in one cluster in any minute.
    in-place-per-minute: 120
    # The same for changes that take a replica down.
    disruptive-per-minute: 10
    # The time between two looks at a wave. Schedules and deleted instances are checked as often.
    # A wave that is only being watched is looked at a sixth as often.
    poll: 10s
    # An action that gets no further for this long is undone. An undo that does so is an incident.
    action-timeout: 1h
    # How long a change must stay healthy to be verified.
    watch: 30m
    # How long after a change an OOM kill makes Trimtab propose to revert it.
    aftercare: 7d
    # How long a target is not shrunk again after a change to it was undone or reverted.
    undone-for: 30d
    # How long it does not grow again after its growth was undone, or something put a change back.
    # This doubles with each repeat within undone-for, up to 16 times as long.
    growth-held-for: 6h
    # How long a workload or VM is not moved after a move of it failed, missed its host or timed out.
    missed-for: 3d
    # So many harmful changes stop their plan, if they are a tenth of those made. In more than one
    # plan, within an hour or a week, they trip the pause.
    pause-after-failures: 5

  # The folders that preprocess-observation may use. There are none until you add them. A run names
  # a file as raw/night-1/w3.fits. No input folder may lie in an output folder, or the reverse.
  # observations:
  #   inputs: {raw: /data/raw}                 # Only ever read.
  #   outputs: {calibrated: /data/calibrated}  # Needs a file system with hard links.

  # Folders whose new files start preprocess-observation by themselves.
  # watches:
  #   incoming:
  #     folder: raw/incoming     # An input folder, or a path in one.
  #     variables: {frame: lsrk} # Those of each run.
  #     together: banks          # Which files of a directory share a run: banks, folder or none.
  #     poll: 2s                 # The time between two looks.
  #     settle: 10s              # How long an observation's files must stay as they are.
  #     patience: 15m            # The same, if they cannot be calibrated as they are.

  worker:
    # Calibrate in the server itself, once there is an input folder. `trimtab worker` adds others.
    embedded: true
    # The observations that it has in hand at once.
    threads: 1

  notices:
    # Who is told when a plan waits or something goes wrong. Nothing is sent until you add a channel.
    # channels:
    #   ops:
    #     webhook: ${SLACK_WEBHOOK}  # Slack, Mattermost or a program. A run may name it in `notify`.
    #     events: [plan-waiting]     # Only these; docs/notices.md lists them. None means all.
    #     clusters: [staging]        # Only these clusters.
    #     groups: [approvers]        # Only the plans of these approving groups.
    #   inbox:
    #     mail: [ops@example.com]    # In place of a webhook.
    #     mail-approvers: true       # Questions also go to the members of the approving group.
    # smtp:
    #   host: smtp.example.com
    #   security: starttls           # starttls, tls or none.
    #   port: 587                    # By default 587, 465 or 25, as security says.
    #   username: trimtab
    #   password: ${SMTP_PASSWORD}
    #   from: trimtab@example.com
    # Where links lead. By default the address and port that the server listens on.
    # public-url: https://trimtab.example.com
    # How long before a plan expires a reminder goes out; at the earliest, halfway through its time.
    remind-before: 2h
    # The least time between like notices of runs on a schedule or under a standing approval.
    quiet: 1h
    # How long a webhook or the mail server may take to answer. At most 30s.
    timeout: 10s
    # How often a notice is tried. The wait doubles from 10 seconds to an hour.
    attempts: 10

  training:
    # How often a stored forecasting model's error is checked against the newest samples.
    check-every: 6h
    # It is trained anew when its error has risen by this share over that of its backtest.
    drift: 0.1

  projects:
    # How long a review, or the report of results, waits before each reminder.
    remind-every: 3d
    # If the plan that withdraws a quota is not carried out, the next comes after this long.
    ask-again-after: 1d

  retention:
    # How long the engine keeps the history of a run that Trimtab started itself. Others keep 90 days.
    scheduled-history: 1d
    # After this long, the plans under a standing approval become daily totals in the ledger.
    detail: 7d
    # How long hosts' watts are kept. Forecasts learn from the last eight days.
    power: 14d

server:
  # Loopback, so that only this machine can connect.
  address: 127.0.0.1
  # --port overrides it.
  port: 8080
  # Other sites' pages cannot use a login to the web apps.
  servlet.session.cookie.same-site: lax

spring:
  datasource:
    # H2 in the data folder. The server closes it itself, after the last job.
    url: jdbc:h2:file:${trimtab.data}/trimtab;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=10000
    # Enough for every job thread and a few requests. The journal has a second pool of 10.
    hikari.maximum-pool-size: 20
  # Trimtab migrates its own tables, with a history table of its own.
  flyway.enabled: false
  # Templates are for reports, not for web pages.
  mustache.check-template-location: false
  # How long a stop waits for requests in hand.
  lifecycle.timeout-per-shutdown-phase: 10s
  # Nothing but Trimtab's own lines on the console.
  main.banner-mode: "off"

camunda.bpm:
  # Without this, anyone who can log in can do anything.
  authorization.enabled: true
  # The plugin deploys its own processes.
  auto-deployment-enabled: false
  job-execution:
    # Jobs that a dead server held resume after this long. A live server renews its locks.
    lock-time-in-millis: 30000
    # The shortest wait between two looks for due jobs.
    wait-time-in-millis: 100
    # The longest, and so about how late a timer can be.
    max-wait: 500
    # The jobs that run at once.
    core-pool-size: 8
    # The same: threads are not added under load.
    max-pool-size: 8
    # A job holds its lock while it queues, so the queue is short.
    queue-capacity: 8
  generic-properties.properties:
    # Approvers may answer a task, but neither edit nor delete it.
    default-user-permission-name-for-task: TASK_WORK
    # An expression in a saved task filter could call any Java code.
    enable-expressions-in-stored-queries: false
    # So could one in a query.
    enable-expressions-in-adhoc-queries: false
    # Serialised Java objects are not taken as variables.
    java-serialization-format-enabled: false
    # Nor may a variable name a class to load.
    deserialization-type-validation-enabled: true
    # The ids that users and groups may have, such as shop-owners.
    general-resource-whitelist-pattern: "[a-zA-Z0-9._@-]+"
    # When engine history past its time to live is deleted. The ledger is kept.
    history-cleanup-batch-window-start-time: "00:00"
    # When that stops. The same time means never.
    history-cleanup-batch-window-end-time: "00:00"
    # A refused request is answered, not logged with a stack trace.
    enable-cmd-exception-logging: false

# The endpoints under /actuator. All but health need an operator or an admin.
management.endpoints.web.exposure.include: health,metrics,prometheus
# A mail server that is down is no reason to restart this one.
management.health.mail.enabled: false

springdoc:
  # The OpenAPI page.
  swagger-ui.path: /api
  # The OpenAPI description.
  api-docs.path: /api/openapi
  # What it describes.
  paths-to-match: /api/**

logging:
  # The full log. It is rotated at 10 MB and kept for a week.
  file.name: ${trimtab.data}/trimtab.log
  # What also reaches the console.
  threshold.console: error
  # A failed start is explained once, by the command. Its stack goes to the log alone.
  level.org.springframework.boot.diagnostics: "off"
  # Training a forest would log a line for each tree.
  level.smile: error
  # A console line is the message alone; the log has the stack trace.
  pattern.console: "%d{HH:mm:ss} %level %message%n%nopex"
