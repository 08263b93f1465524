# Trimtab moves pods, drains nodes and deploys, in the namespaces where you bind its roles.
# Beside another folder, apply only rights.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: trimtab-system
resources:
  - ../read-only
  - rights.yaml
