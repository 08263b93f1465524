package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.Average;
import dev.trimtab.algorithms.spectra.CalibrationException;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Counts;
import dev.trimtab.algorithms.spectra.Pointing;
import dev.trimtab.algorithms.spectra.Setup;
import dev.trimtab.algorithms.spectra.Site;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.Pairing.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Feeds the rows of scan pairs to the calibration, an integration at a time. */
final class Reducer {
  /** The share of the band by which a reference may be tuned away from its signal. */
  private static final double MAX_SHIFT = 0.05;

  private final RowIndex index;
  private final Telescopes telescopes;
  private final CalibrationOptions options;
  private final Skips skips;
  private final IntConsumer signalRowsDone;
  private final CountReader reader = new CountReader();
  private float[][] buffers = new float[4][0];

  private record Averaged(Average average, Row first, double duration) {}

  private record Reading(Row row, Counts counts, double duration) {}

  Reducer(
      RowIndex index,
      Telescopes telescopes,
      CalibrationOptions options,
      Skips skips,
      IntConsumer signalRowsDone) {
    this.index = index;
    this.telescopes = telescopes;
    this.options = options;
    this.skips = skips;
    this.signalRowsDone = signalRowsDone;
  }

  /** The average of the pairs that can be calibrated. The others are skipped with their reason. */
  Optional<Reduced> reduce(List<Pair> pairs) {
    var used = new ArrayList<Pair>();
    Averaged all = null;
    for (Pair pair : pairs) {
      try {
        Averaged one = average(pair);
        all = all == null ? one : merged(all, one);
        used.add(pair);
      } catch (CalibrationException e) {
        skip(pair, e);
      }
    }
    try {
      return Optional.ofNullable(all)
          .map(sum -> new Reduced(sum.average().finish(), used, sum.first(), sum.duration()));
    } catch (CalibrationException e) {
      used.forEach(pair -> skip(pair, e));
      return Optional.empty();
    }
  }

  private void skip(Pair pair, CalibrationException cause) {
    skips.add(pair, String.valueOf(cause.getMessage()), true);
  }

  private static Averaged merged(Averaged all, Averaged one) {
    all.average().merge(one.average());
    return new Averaged(all.average(), all.first(), all.duration() + one.duration());
  }

  private Averaged average(Pair pair) {
    Integrations signal = Integrations.of(pair.signal(), index, reader, skips);
    Integrations reference = Integrations.of(pair.reference(), index, reader, skips);
    if (signal.size() != reference.size()) {
      throw new CalibrationException(
          "The signal scan has %d integrations and the reference %d, so they cannot be paired."
              .formatted(signal.size(), reference.size()));
    }
    Row first = index.row(signal.off().get(0));
    requireSameBand(first, index.row(reference.off().get(0)));
    var average =
        new Average(setup(first), options, telescopes.choose(options, first.text("TELESCOP")));
    if (buffers[0].length != pair.tuning().channels()) {
      buffers = new float[4][pair.tuning().channels()];
    }
    double duration = 0;
    for (int k = 0; k < signal.size(); k++) {
      Reading on = read(signal, k, buffers[0], buffers[1]);
      Reading off = read(reference, k, buffers[2], buffers[3]);
      average.add(on.counts(), off.counts(), off.row().number("TCAL"), on.row().number("ELEVATIO"));
      duration += on.duration();
      signalRowsDone.accept(signal.hasDiode() ? 2 : 1);
    }
    return new Averaged(average, first, duration);
  }

  private Reading read(Integrations scan, int k, float[] offCounts, float[] onCounts) {
    Row off = index.row(scan.off().get(k));
    reader.read(off, k, offCounts);
    if (!scan.hasDiode()) {
      return new Reading(
          off, new Counts(offCounts, null, off.number("EXPOSURE")), off.number("DURATION"));
    }
    Row on = index.row(scan.on().get(k));
    reader.read(on, k, onCounts);
    return new Reading(
        off,
        new Counts(offCounts, onCounts, off.number("EXPOSURE") + on.number("EXPOSURE")),
        off.number("DURATION") + on.number("DURATION"));
  }

  /** Channels are matched by index, which allows for Doppler tracking and no more. */
  private static void requireSameBand(Row signal, Row reference) {
    int channels = signal.table().channels();
    double limit = MAX_SHIFT * channels * Math.abs(signal.number("CDELT1"));
    for (int pixel : new int[] {1, channels}) {
      if (Math.abs(frequency(signal, pixel) - frequency(reference, pixel)) > limit) {
        throw new CalibrationException("The two scans cover different frequencies.");
      }
    }
  }

  private static double frequency(Row row, int pixel) {
    return row.number("CRVAL1") + (pixel - row.number("CRPIX1")) * row.number("CDELT1");
  }

  static Pointing pointing(Row row) {
    String system = row.text("RADESYS");
    return new Pointing(
        row.text("CTYPE2"),
        row.number("CRVAL2"),
        row.number("CRVAL3"),
        system.isEmpty() ? row.text("RADECSYS") : system,
        row.number("EQUINOX"));
  }

  private static Setup setup(Row row) {
    return new Setup(
        row.table().channels(),
        row.text("CTYPE1"),
        row.number("CRVAL1"),
        row.number("CRPIX1"),
        row.number("CDELT1"),
        row.number("RESTFREQ"),
        row.number("FREQRES"),
        row.text("VELDEF"),
        row.number("VFRAME"),
        row.time(),
        pointing(row),
        Site.stated(row.number("SITELONG"), row.number("SITELAT"), row.number("SITEELEV")));
  }
}
