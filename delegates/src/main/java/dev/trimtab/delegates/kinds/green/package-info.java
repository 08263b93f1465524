/**
 * Green epochs: leave to defer jobs, sleep nodes and steer a battery, and the loop that uses it.
 */
package dev.trimtab.delegates.kinds.green;
