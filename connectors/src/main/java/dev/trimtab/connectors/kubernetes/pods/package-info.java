/** Reads a Kubernetes cluster, and the pods that a manifest would add, as the placement model. */
package dev.trimtab.connectors.kubernetes.pods;
