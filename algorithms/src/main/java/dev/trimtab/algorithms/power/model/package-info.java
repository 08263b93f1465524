/** A cloud's hosts and VMs, their watts and their load, as plain data, and where a VM fits. */
package dev.trimtab.algorithms.power.model;
