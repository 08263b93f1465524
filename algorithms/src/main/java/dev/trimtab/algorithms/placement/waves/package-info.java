/** Puts moves in an order in which they are safe, and says what each needs and gains. */
package dev.trimtab.algorithms.placement.waves;
