# A small application for deploy-containers. The demo allows its namespace.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: gallery}
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: web}
  template:
    metadata:
      labels: {app.kubernetes.io/name: web, app.kubernetes.io/part-of: gallery}
    spec:
      containers:
        - name: web
          image: registry.example/gallery/web:2.4
          args: [--listen, ":8080"]
          resources:
            requests: {cpu: 500m, memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: gallery}
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: api, app.kubernetes.io/part-of: gallery}
    spec:
      serviceAccountName: gallery-api
      containers:
        - name: api
          image: registry.example/gallery/api:2.4
          command: [/bin/api, serve]
          resources:
            requests: {cpu: "1", memory: 1Gi}
          volumeMounts:
            - {name: database, mountPath: /run/database, readOnly: true}
      volumes:
        - name: database
          secret: {secretName: gallery-database}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache, namespace: gallery}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: cache}
  template:
    metadata:
      labels: {app.kubernetes.io/name: cache, app.kubernetes.io/part-of: gallery}
    spec:
      containers:
        - name: cache
          image: registry.example/gallery/cache:7.2
          resources:
            requests: {cpu: 250m, memory: 3Gi}
