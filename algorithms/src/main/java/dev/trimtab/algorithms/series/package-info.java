/** Measurements over time. */
package dev.trimtab.algorithms.series;
