package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.QuickLook;
import dev.trimtab.algorithms.spectra.Spectrum;
import dev.trimtab.connectors.fits.Calibration.Input;
import dev.trimtab.connectors.fits.Calibration.Summary;
import dev.trimtab.connectors.fits.Pairing.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Counts a run's spectra, and describes the first. Good ones never crowd out a doubtful one. */
final class Summaries {
  private final List<Summary> listed = new ArrayList<>();
  private final int plotted;
  private int good;
  private int doubtful;
  private int givenTsys;

  Summaries(int plotted) {
    this.plotted = plotted;
  }

  void add(Reduced reduced, List<String> doubts) {
    int row = total();
    int rank = doubts.isEmpty() ? good++ : doubtful++;
    if (reduced.spectrum().quality().givenTsys() > 0) {
      givenTsys++;
    }
    if (rank >= Calibration.LISTED) {
      return;
    }
    Spectrum spectrum = reduced.spectrum();
    Pair pair = reduced.pairs().get(0);
    listed.add(
        new Summary(
            row,
            reduced.first().text("OBJECT"),
            pair.signal().scan().number(),
            pair.reference().scan().number(),
            pair.tuning().ifnum(),
            distinct(reduced, Tuning::plnum),
            distinct(reduced, Tuning::fdnum),
            spectrum.data().length,
            spectrum.scale().unit(),
            spectrum.exposure(),
            spectrum.quality(),
            doubts,
            rank < plotted ? QuickLook.of(spectrum) : null));
  }

  int total() {
    return good + doubtful;
  }

  Calibration of(List<Input> inputs, List<Skip> skipped) {
    return new Calibration(inputs, total(), doubtful, givenTsys, List.copyOf(listed), skipped);
  }

  private static List<Integer> distinct(Reduced reduced, Function<Tuning, Integer> number) {
    return reduced.pairs().stream().map(Pair::tuning).map(number).distinct().sorted().toList();
  }
}
