/** Keeps hosts under their power limit: where VMs are created, and which migrate. */
package dev.trimtab.algorithms.power;
