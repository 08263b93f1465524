/** What creating and migrating VMs share. */
package dev.trimtab.delegates.kinds.vms;
