/** Turns moves into a plan: its actions, its limits and what its approver sees. */
package dev.trimtab.algorithms.power.planning;
