# Trimtab makes projects' namespaces and sets their quotas, once the cluster's settings have
# shares: true. Beside another folder, apply only rights.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: trimtab-system
resources:
  - ../read-only
  - rights.yaml
