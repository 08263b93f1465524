/** From an epoch to its plan, with the saving against running at once. */
package dev.trimtab.algorithms.green.planning;
