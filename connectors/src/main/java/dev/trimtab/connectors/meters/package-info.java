/** From a cluster's power settings to its meters, limits and probes. */
package dev.trimtab.connectors.meters;
