package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.Axis;
import dev.trimtab.algorithms.spectra.Figures;
import dev.trimtab.algorithms.spectra.Spectrum;
import dev.trimtab.connectors.fits.Pairing.Pair;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Doubts that a spectrum's figures cannot show: its parts may not belong together. */
final class Mismatches {
  /** A reference position may have a name of its own, but lies near its source. */
  private static final double NEAR_DEGREES = 5;

  /** About 3,000 km/s. */
  private static final double NEAR_FREQUENCY = 0.01;

  private Mismatches() {}

  static List<String> of(Reduced reduced, RowIndex index) {
    return Stream.concat(
            reduced.pairs().stream().flatMap(pair -> otherSource(pair, index).stream()).limit(1),
            otherLine(reduced.spectrum(), reduced.first().number("RESTFREQ")).stream())
        .toList();
  }

  private static Optional<String> otherSource(Pair pair, RowIndex index) {
    Row signal = index.row(pair.signal().entry(0));
    Row reference = index.row(pair.reference().entry(0));
    String name = reference.text("OBJECT");
    if (name.equalsIgnoreCase(signal.text("OBJECT"))) {
      return Optional.empty();
    }
    double degrees = Reducer.pointing(signal).degreesFrom(Reducer.pointing(reference));
    String where = Double.isNaN(degrees) ? "" : ", " + Figures.of(degrees) + " degrees away";
    return degrees <= NEAR_DEGREES
        ? Optional.empty()
        : Optional.of("The reference scan is of another source: " + name + where + ".");
  }

  /** A far redshifted line is no mistake where the file names it too, or names none. */
  private static Optional<String> otherLine(Spectrum spectrum, double stated) {
    Axis axis = spectrum.axis();
    double rest = axis.restfreq();
    double first = axis.frequency(0);
    double last = axis.frequency(spectrum.data().length - 1);
    double outside = Math.max(Math.min(first, last) - rest, rest - Math.max(first, last));
    return stated > 0 && Math.min(outside, Math.abs(rest - stated)) > NEAR_FREQUENCY * rest
        ? Optional.of(
            "restfreq is %s MHz outside this window, whose own line is at %s MHz. Select its window with ifnum."
                .formatted(Figures.of(outside / 1e6), Figures.of(stated / 1e6)))
        : Optional.empty();
  }
}
