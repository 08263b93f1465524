/** The methods that place one container at a time and never look back. */
package dev.trimtab.algorithms.placement.greedy;
