/** Finds hosts for VMs that are new, or have to leave their own. */
package dev.trimtab.algorithms.power.hosting;
