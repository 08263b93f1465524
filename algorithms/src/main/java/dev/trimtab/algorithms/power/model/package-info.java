/** A cloud's hosts and VMs, their watts and their load, as plain data. */
package dev.trimtab.algorithms.power.model;
