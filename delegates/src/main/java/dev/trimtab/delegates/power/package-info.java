/** Collects hosts' watts, and gathers what the VM planners see. */
package dev.trimtab.delegates.power;
