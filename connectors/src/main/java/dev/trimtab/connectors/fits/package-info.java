/**
 * Single-dish spectra in SDFITS files. {@link dev.trimtab.connectors.fits.Observation} finds the
 * scans that belong together, and {@link dev.trimtab.connectors.fits.Calibrator} streams them
 * through the calibration into a new file. Headers go through nom-tam-fits; rows are read and
 * written by position, one at a time, so that memory does not depend on a file's size.
 */
package dev.trimtab.connectors.fits;
