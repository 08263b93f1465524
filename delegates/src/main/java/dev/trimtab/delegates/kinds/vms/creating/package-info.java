/** The kind of plan that makes new VMs, each on a chosen host. */
package dev.trimtab.delegates.kinds.vms.creating;
