/** A simulated cluster's hypervisors, VMs and power meters. */
package dev.trimtab.connectors.simulation.cloud;
