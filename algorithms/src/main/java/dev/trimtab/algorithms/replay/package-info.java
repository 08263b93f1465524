/** Runs any planner over recorded data, with the future hidden. */
package dev.trimtab.algorithms.replay;
