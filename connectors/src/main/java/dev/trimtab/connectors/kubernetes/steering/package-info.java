/**
 * Puts pods on chosen nodes without touching a template. Trimtab creates a stand-in from the
 * template, kube-scheduler binds it, and the workload adopts it. Every step is worked out afresh
 * from what is in the cluster.
 */
package dev.trimtab.connectors.kubernetes.steering;
