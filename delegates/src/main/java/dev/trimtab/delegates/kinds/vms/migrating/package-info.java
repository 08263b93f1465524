/** Migrates VMs live: off hosts that near their power limit, or off one that is drained. */
package dev.trimtab.delegates.kinds.vms.migrating;
