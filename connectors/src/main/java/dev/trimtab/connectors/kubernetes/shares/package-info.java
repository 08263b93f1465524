/** Projects' namespaces and ResourceQuotas on Kubernetes. */
package dev.trimtab.connectors.kubernetes.shares;
