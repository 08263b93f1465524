package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.Spectrum;
import dev.trimtab.connectors.fits.Pairing.Pair;
import java.util.List;

/**
 * A calibrated spectrum, and where it came from.
 *
 * @param first the first signal row, which describes it
 * @param duration the clock time of all signal rows, in seconds
 */
record Reduced(Spectrum spectrum, List<Pair> pairs, Row first, double duration) {}
