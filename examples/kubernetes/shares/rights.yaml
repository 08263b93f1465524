apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: trimtab-shares
rules:
  # RBAC cannot narrow a create to some names.
  - apiGroups: [""]
    resources: [namespaces, limitranges, resourcequotas]
    verbs: [create]
  - apiGroups: [""]
    resources: [resourcequotas]
    resourceNames: [trimtab-share]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: trimtab-shares
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: trimtab-shares}
subjects:
  - {kind: ServiceAccount, name: trimtab, namespace: trimtab-system}
