# For each rule, a pod and the nodes that may take it. Many are the examples of Kubernetes'
# documentation, in short. Each case has a namespace, $NS, and another, $OTHER, labelled team=$NS.
nodes:
  node1: {labels: {zone: a, disk: ssd, generation: "3"}, has: {cpu: "4", memory: 8Gi, ephemeral-storage: 10Gi}, attaches: 1}
  node2: {labels: {zone: a, generation: "12"}, has: {cpu: "2", memory: 8Gi, example.com/gpu: "1"}, attaches: 2}
  node3: {labels: {zone: b, disk: ssd}, has: {cpu: "8", memory: 4Gi, ephemeral-storage: 100Gi}, attaches: 2}
  node4: {labels: {zone: b, disk: hdd}, has: {cpu: "3", memory: 16Gi, example.com/gpu: "2"}, attaches: 2}
  node5: {labels: {zone: c}, has: {cpu: "16", memory: 16Gi}, attaches: 2, taints: [{key: key1, value: value1, effect: NoSchedule}]}
  node6: {labels: {}, has: {cpu: "1", memory: 1Gi}, attaches: 2}

# The first six take CPU or memory, and so are never tried on one node at the same time.
cases:
  - name: an init container runs before the others
    fits: [1, 3, 4]
    spec:
      initContainers: [{name: init, image: x, resources: {requests: {cpu: "3"}}}]
      containers: [{name: app, image: x, resources: {requests: {cpu: "2"}}}]
  - name: a sidecar runs beside later init containers
    fits: [1, 3]
    spec:
      initContainers:
        - {name: side, image: x, restartPolicy: Always, resources: {requests: {cpu: "1"}}}
        - {name: init, image: x, resources: {requests: {cpu: 2500m}}}
      containers: [{name: app, image: x, resources: {requests: {cpu: "1"}}}]
  - name: pod-level requests replace the containers'
    fits: [3]
    spec:
      resources: {requests: {cpu: "5"}}
      containers: [{name: app, image: x, resources: {requests: {cpu: "1"}}}]
  - name: a runtime class adds overhead and a selector
    fits: [3]
    objects:
      - {kind: RuntimeClass, metadata: {name: $NS}, handler: kata, overhead: {podFixed: {cpu: 250m}}, scheduling: {nodeSelector: {disk: ssd}}}
    spec:
      runtimeClassName: $NS
      containers: [{name: app, image: x, resources: {requests: {cpu: "4"}}}]
  - name: a LimitRange fills in requests, but a limit comes first
    fits: [1, 2, 4]
    objects:
      - {kind: LimitRange, metadata: {name: usual}, spec: {limits: [{type: Container, default: {memory: 9Gi}, defaultRequest: {memory: 5Gi}}]}}
    spec:
      containers: [{name: app, image: x}, {name: log, image: x, resources: {limits: {memory: 1Gi}}}]
  - name: a pod-level limit stands in for a request
    fits: [4]
    spec: {resources: {limits: {memory: 10Gi}}}

  - name: extended resources, less those in use
    fits: [4]
    neighbours:
      - {at: 2, spec: {containers: [{name: app, image: x, resources: {limits: {example.com/gpu: "1"}}}]}}
    spec: {containers: [{name: app, image: x, resources: {limits: {example.com/gpu: "1"}}}]}
  - name: ephemeral storage
    fits: [3]
    spec: {containers: [{name: app, image: x, resources: {requests: {ephemeral-storage: 20Gi}}}]}

  - name: no rule but a taint
    fits: [1, 2, 3, 4, 6]
  - name: a toleration
    fits: [1, 2, 3, 4, 5, 6]
    spec: {tolerations: [{key: key1, operator: Equal, value: value1, effect: NoSchedule}]}
  - name: a toleration of another effect
    fits: [1, 2, 3, 4, 6]
    spec: {tolerations: [{key: key1, operator: Exists, effect: NoExecute}]}
  - name: a node selector
    fits: [1, 3]
    spec: {nodeSelector: {disk: ssd}}
  - name: node affinity, any term and all expressions
    fits: [2, 4, 6]
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{key: generation, operator: Gt, values: ["4"]}]
              - matchExpressions: [{key: zone, operator: In, values: [b]}, {key: disk, operator: NotIn, values: [ssd]}]
              - matchFields: [{key: metadata.name, operator: In, values: [node6]}]

  - name: pod affinity to a zone
    fits: [3, 4]
    neighbours: [{at: 3, labels: {security: S1}}, {at: 1, labels: {security: S1}, other: true}]
    near: [{labelSelector: {matchExpressions: [{key: security, operator: In, values: [S1]}]}, topologyKey: zone}]
  - name: pod affinity with nobody to follow
    fits: []
    near: [{labelSelector: {matchLabels: {app: store}}, topologyKey: zone}]
  - name: pod affinity counts only pods that match all its terms
    fits: [3, 4]
    neighbours: [{at: 1, labels: {a: "1"}}, {at: 1, labels: {b: "1"}}, {at: 4, labels: {a: "1", b: "1"}}]
    near: [{labelSelector: {matchLabels: {a: "1"}}, topologyKey: zone}, {labelSelector: {matchLabels: {b: "1"}}, topologyKey: zone}]
  - name: pod affinity to its own kind
    fits: [1, 2]
    labels: {app: store}
    neighbours: [{at: 2, labels: {app: store}}]
    near: [{labelSelector: {matchLabels: {app: store}}, topologyKey: zone}]
  - name: pod affinity in a named namespace
    fits: [1]
    neighbours: [{at: 3, labels: {app: store}}, {at: 1, labels: {app: store}, other: true}]
    near: [{labelSelector: {matchLabels: {app: store}}, namespaces: [$OTHER], topologyKey: node}]
  - name: a web server beside a cache, and apart from its peers
    fits: [2, 3]
    labels: {app: web-store}
    neighbours: [{at: 1, labels: {app: store}}, {at: 2, labels: {app: store}}, {at: 3, labels: {app: store}}, {at: 1, labels: {app: web-store}}]
    near: [{labelSelector: {matchLabels: {app: store}}, topologyKey: node}]
    apart: [{labelSelector: {matchLabels: {app: web-store}}, topologyKey: node}]

  - name: anti-affinity spares a node without the key
    fits: [3, 4, 6]
    neighbours: [{at: 1, labels: {security: S2}}, {at: 6, labels: {security: S2}}]
    apart: [{labelSelector: {matchLabels: {security: S2}}, topologyKey: zone}]
  - name: another pod's anti-affinity
    fits: [1, 2, 6]
    labels: {app: noisy}
    neighbours: [{at: 4, apart: [{labelSelector: {matchLabels: {app: noisy}}, topologyKey: zone}]}]
  - name: another namespace's anti-affinity stays there
    fits: [1, 2, 3, 4, 6]
    labels: {app: noisy}
    neighbours: [{at: 4, other: true, apart: [{labelSelector: {matchLabels: {app: noisy}}, topologyKey: zone}]}]
  - name: anti-affinity with a namespace selector
    fits: [1, 3, 4, 6]
    neighbours: [{at: 1, labels: {app: db}}, {at: 2, labels: {app: db}, other: true}]
    apart: [{labelSelector: {matchLabels: {app: db}}, namespaceSelector: {matchLabels: {team: $NS}}, topologyKey: node}]
  - name: anti-affinity in all namespaces
    fits: [3, 4, 6]
    neighbours: [{at: 1, labels: {case: $NS}}, {at: 2, labels: {case: $NS}, other: true}]
    apart: [{labelSelector: {matchLabels: {case: $NS}}, namespaceSelector: {}, topologyKey: node}]
  - name: matchLabelKeys
    fits: [1, 3, 4, 6]
    labels: {app: db, release: new}
    neighbours: [{at: 1, labels: {app: db, release: old}}, {at: 2, labels: {app: db, release: new}}]
    apart: [{labelSelector: {matchLabels: {app: db}}, matchLabelKeys: [release], topologyKey: node}]
  - name: mismatchLabelKeys keeps tenants apart
    fits: [1, 2, 6]
    labels: {tenant: a}
    neighbours: [{at: 1, labels: {tenant: a}}, {at: 3, labels: {tenant: b}}]
    apart: [{labelSelector: {matchLabels: {}}, mismatchLabelKeys: [tenant], topologyKey: zone}]

  - name: spread counts a tainted zone as empty
    fits: []
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone}]
  - name: spread over the zones whose taints it tolerates
    fits: [3, 4]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone, nodeTaintsPolicy: Honor}]
  - name: spread over zones and nodes at once
    fits: [4]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone, nodeTaintsPolicy: Honor}, {topologyKey: node, nodeTaintsPolicy: Honor}]
  - name: spread counts only the selected nodes
    fits: [1, 3]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone}]
    spec: {nodeSelector: {disk: ssd}}
  - name: spread that ignores the node selector
    fits: [3]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone, maxSkew: 2, nodeAffinityPolicy: Ignore}]
    spec: {nodeSelector: {disk: ssd}}
  - name: minDomains
    fits: [3, 4]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone, maxSkew: 2, minDomains: 3, nodeTaintsPolicy: Honor}]
  - name: a spread that is broken already
    fits: [5]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}, {at: 3, labels: {foo: bar}}]
    spread: [{topologyKey: zone}]
    spec: {tolerations: [{key: key1, operator: Exists}]}
  - name: spread with matchLabelKeys, in its own namespace
    fits: [1, 2]
    labels: {foo: bar, release: new}
    neighbours:
      - {at: 1, labels: {foo: bar, release: old}}
      - {at: 1, labels: {foo: bar, release: new}, other: true}
      - {at: 3, labels: {foo: bar, release: new}}
    spread: [{topologyKey: zone, matchLabelKeys: [release]}]
  - name: spread with an empty selector needs only the key
    fits: [1, 2, 3, 4]
    neighbours: [{at: 1}, {at: 1}]
    spread: [{topologyKey: zone, labelSelector: {}}]
  - name: ScheduleAnyway bars nothing
    fits: [1, 2, 3, 4, 6]
    labels: {foo: bar}
    neighbours: [{at: 1, labels: {foo: bar}}, {at: 2, labels: {foo: bar}}]
    spread: [{topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]

  - name: host ports clash by number, protocol and address
    fits: [2, 3, 6]
    neighbours:
      - {at: 1, spec: {containers: [{name: app, image: x, ports: [{containerPort: 1, hostPort: 8080}]}]}}
      - {at: 2, spec: {containers: [{name: app, image: x, ports: [{containerPort: 1, hostPort: 8080, protocol: UDP}]}]}}
      - {at: 3, spec: {containers: [{name: app, image: x, ports: [{containerPort: 1, hostPort: 8080, hostIP: 192.0.2.2}]}]}}
      - {at: 4, spec: {initContainers: [{name: side, image: x, restartPolicy: Always, ports: [{containerPort: 1, hostPort: 8080}]}]}}
    spec: {containers: [{name: app, image: x, ports: [{containerPort: 1, hostPort: 8080, hostIP: 192.0.2.1}]}]}

  - name: a volume's node affinity
    fits: [3, 4]
    volumes:
      data:
        csi: {driver: other.example.com, volumeHandle: data}
        nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [b]}]}]}}
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
  - name: attach limits
    fits: [2, 3, 4, 6]
    volumes:
      first: {csi: {driver: disk.example.com, volumeHandle: first}}
      second: {csi: {driver: disk.example.com, volumeHandle: second}}
      data: {csi: {driver: disk.example.com, volumeHandle: data}}
    neighbours:
      - {at: 1, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: first}}]}}
      - {at: 2, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: second}}]}}
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
  - name: a ReadWriteOncePod claim that is in use
    fits: []
    accessMode: ReadWriteOncePod
    volumes: {data: {csi: {driver: other.example.com, volumeHandle: one}}}
    neighbours: [{at: 1, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}]
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
  - name: a claim that does not exist
    fits: []
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
