apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: trimtab-placement
rules:
  # Cordoning.
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, patch]
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [get]
  - apiGroups: [apps]
    resources: [replicasets]
    verbs: [list]
  # The rest decide where a pod may run, and whether it may move.
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: [""]
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses, csinodes]
    verbs: [list]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: trimtab-placement
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: trimtab-placement}
subjects:
  - {kind: ServiceAccount, name: trimtab, namespace: trimtab-system}
---
# Who may create a pod can use its namespace's Secrets, so the next two are bound nowhere yet:
#   kubectl -n shop create rolebinding trimtab-move --clusterrole=trimtab-move \
#     --serviceaccount=trimtab-system:trimtab
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: trimtab-move
rules:
  # Trimtab deletes only stand-ins that it created and no longer needs.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, patch, delete]
  # To nominate a new pod's node.
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
  # An empty Job that expires owns each new pod at first, in case Trimtab dies.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: trimtab-deploy
rules:
  # Deleting is the undo.
  - apiGroups: [apps]
    resources: [deployments, statefulsets, replicasets]
    verbs: [create, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, patch, delete]
  # To nominate a new pod's node.
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, delete]
