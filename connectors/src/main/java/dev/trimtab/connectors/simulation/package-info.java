/** A container cluster with a clock of its own, for the demo and for tests. */
package dev.trimtab.connectors.simulation;
