/** A simulated cluster's batch queue, and its sun, prices and battery. */
package dev.trimtab.connectors.simulation.batch;
