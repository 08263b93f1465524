/**
 * Calibrates single-dish spectra. An {@link dev.trimtab.algorithms.spectra.Average} takes raw
 * counts an integration at a time, and gives a spectrum with its axis and quality.
 */
package dev.trimtab.algorithms.spectra;
