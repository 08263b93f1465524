/** A cloud that is known from its VMs' usage and its hosts' rated watts, and its replay. */
package dev.trimtab.algorithms.power.trace;
