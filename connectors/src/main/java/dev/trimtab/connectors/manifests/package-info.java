/** Reads and vets the workloads that someone asks to deploy. Their text is never trusted. */
package dev.trimtab.connectors.manifests;
