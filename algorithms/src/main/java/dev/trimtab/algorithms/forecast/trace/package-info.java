/** Forecasts for a whole recorded trace, from its end or replayed. Start at {@link TraceReplay}. */
package dev.trimtab.algorithms.forecast.trace;
