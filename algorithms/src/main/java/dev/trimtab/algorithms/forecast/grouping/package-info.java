/** Groups of like work, which lend new work a history. Start at {@link GroupedEmdLstm}. */
package dev.trimtab.algorithms.forecast.grouping;
