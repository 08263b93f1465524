/** Splits a signal into modes. Start at {@link Emd}. */
package dev.trimtab.algorithms.forecast.emd;
