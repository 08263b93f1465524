/** Forecasts of a series from its own past. Start at {@link Model}. */
package dev.trimtab.algorithms.forecast;
