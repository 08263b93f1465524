/** A log of jobs, played against recorded sun and prices with the future hidden. */
package dev.trimtab.algorithms.green.replay;
