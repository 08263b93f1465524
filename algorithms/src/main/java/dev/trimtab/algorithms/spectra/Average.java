package dev.trimtab.algorithms.spectra;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Calibrates one window, polarisation and feed of a pair of scans, an integration at a time, and
 * averages them by the radiometer equation. It holds a few arrays of one spectrum's length, and
 * belongs to one thread. Whatever cannot be done is a {@link CalibrationException}.
 */
public final class Average {
  private final Setup setup;
  private final CalibrationOptions options;
  private final Telescope telescope;
  private final Axis axis;
  private Sums sums;
  private Tally tally = new Tally();
  private @Nullable Interference interference;

  public Average(Setup setup, CalibrationOptions options, Telescope telescope) {
    this.setup = setup;
    this.options = options;
    this.telescope = telescope;
    axis = Axis.of(setup, options, telescope);
    sums = new Sums(setup.channels());
    interference = options.flagInterference() ? new Interference(setup.channels()) : null;
    if (options.smooth() > setup.channels()) {
      throw new CalibrationException(
          "smooth cannot be %d: the spectrum has %d channels."
              .formatted(options.smooth(), setup.channels()));
    }
  }

  /**
   * Adds the k-th integration of each scan.
   *
   * @param tcal TCAL of the reference's diode-off row, or NaN
   * @param elevation of the signal row, in degrees, or NaN
   */
  public void add(Counts signal, Counts reference, double tcal, double elevation) {
    if (signal.isBlank() || reference.isBlank()) {
      tally.addBlank(setup.channels());
      return;
    }
    double seconds = 1 / (1 / signal.seconds() + 1 / reference.seconds());
    double samples = reference.seconds() * setup.resolution();
    double measured = measureTsys(signal, reference, tcal, samples);
    boolean given = measured == Diode.DEAD;
    if (given && (options.tsys().isEmpty() || tally.hasMeasured())) {
      tally.addDead(setup.channels());
      return;
    }
    if (Double.isFinite(measured) && tally.hasGiven()) {
      dropGiven();
    }
    double tsys = given ? options.tsys().getAsDouble() : measured;
    double weight = seconds * setup.resolution() / (tsys * tsys);
    if (!Double.isFinite(weight)) {
      tally.addBlank(setup.channels());
      return;
    }
    double perKelvin = perKelvin(elevation);
    Sums target = interference == null ? sums : new Sums(setup.channels());
    Sums.Added added = target.add(signal, reference, tsys * perKelvin, weight);
    if (added.blanks() == setup.channels()) {
      tally.addBlank(setup.channels());
      return;
    }
    if (interference != null) {
      interference.add(target.means(), weight, reference, samples);
      sums.add(target);
    }
    tally.addUsed(weight, tsys, perKelvin, seconds, elevation);
    tally.addChannels(setup.channels(), added.blanks());
    tally.addLevel(added.level());
    if (given) {
      tally.markGiven();
    }
  }

  /**
   * Takes in another polarisation or feed, channel by channel, once both have all their
   * integrations. The axis stays this one's.
   */
  public void merge(Average other) {
    if (other.setup.channels() != setup.channels()
        || Math.abs(other.axis.cdelt1() / axis.cdelt1() - 1) * setup.channels() > 1
        || Math.abs(other.axis.frequency(0) - axis.frequency(0))
            > Math.abs(axis.cdelt1()) * Math.max(1, setup.channels() / 1000)) {
      throw new CalibrationException(
          "The spectra to average cover different frequencies. Leave out the option average.");
    }
    flagInterference();
    other.flagInterference();
    sums.add(other.sums);
    tally.add(other.tally);
  }

  /** The average, flagged, without its baseline and smoothed, as far as the options ask. */
  public Spectrum finish() {
    tally.requireData();
    flagInterference();
    BitSet listed = new BitSet();
    for (Numbers.Range range : options.flaggedChannels().ranges()) {
      int end = Math.min(range.last() + 1, setup.channels());
      listed.set(Math.min(range.first(), end), end);
    }
    blank(listed);
    double[] values = sums.means();
    double continuum = Robust.level(values);
    if (Double.isNaN(continuum) && Double.isNaN(Robust.median(values, 0, values.length))) {
      throw new CalibrationException("Every channel is flagged. Flag fewer.");
    }
    options.baseline().ifPresent(degree -> Baseline.subtract(values, degree));

    Axis smoothed = axis.binned(options.smooth());
    // Measured before smoothing, which may leave few channels and turns lines into spikes.
    double noise = Robust.noise(values, setup.independentLag());
    Quality quality = tally.quality(noise, continuum, axis.freqres() / smoothed.freqres());
    return new Spectrum(
        binned(values, options.smooth()), options.scale(), smoothed, tally.seconds(), quality);
  }

  /** The diode works after all, so the given Tsys was not meant for these scans. */
  private void dropGiven() {
    sums = new Sums(setup.channels());
    tally = tally.asDead();
    interference = interference == null ? null : new Interference(setup.channels());
  }

  /** Where a given Tsys can stand in, a diode that is absent or of unknown strength is dead. */
  private double measureTsys(Counts signal, Counts reference, double stated, double samples) {
    float[] on = reference.on();
    if ((on == null) != (signal.on() == null)) {
      throw new CalibrationException(
          "The noise diode fired in only one scan of the pair, so they cannot be compared.");
    }
    double tcal = options.tcal().orElse(telescope.tcal() == null ? stated : telescope.tcal());
    if (on != null && tcal > 0 && Double.isFinite(tcal)) {
      return Diode.tsys(reference.off(), on, tcal, samples);
    }
    if (options.tsys().isPresent()) {
      return Diode.DEAD;
    }
    throw new CalibrationException(
        on == null
            ? "The scans have no noise diode, so Tsys cannot be measured. Give it in kelvin as tsys"
                + " (--tsys K)."
            : "TCAL does not hold the diode's temperature. Give it in kelvin as tcal (--tcal K), or"
                + " give tsys.");
  }

  /** The scale's units for each kelvin of Ta, through a flat atmosphere. */
  private double perKelvin(double elevation) {
    if (options.scale() == Scale.TA) {
      return 1;
    }
    if (!(elevation > 0 && elevation <= 90)) {
      throw new CalibrationException(
          (elevation <= 0
                  ? "The source is under the horizon, at %s degrees"
                      .formatted(Figures.of(elevation))
                  : "The rows have no valid elevation")
              + ", so there is no airmass. Check the ELEVATIO column, or use scale ta.");
    }
    Gain gain = telescope.gain() == null ? Gain.UNKNOWN : telescope.gain();
    double centre = axis.frequency((setup.channels() - 1) / 2.0);
    double response = gain.response(options.scale(), centre, elevation);
    return Math.exp(options.tau().getAsDouble() / Math.sin(Math.toRadians(elevation))) / response;
  }

  /** Before any merge, as each polarisation and feed has interference of its own. */
  private void flagInterference() {
    if (interference != null) {
      blank(interference.channels());
      interference = null;
    }
  }

  private void blank(BitSet channels) {
    if (!channels.isEmpty()) {
      double[] before = sums.means();
      tally.addFlagged(channels.stream().filter(channel -> !Double.isNaN(before[channel])).count());
      channels.stream().forEach(sums::blank);
    }
  }

  /** The mean of each run's channels that hold data. A last, shorter run is dropped. */
  private static float[] binned(double[] values, int width) {
    float[] bins = new float[values.length / width];
    for (int bin = 0; bin < bins.length; bin++) {
      double sum = 0;
      int count = 0;
      for (int channel = bin * width; channel < (bin + 1) * width; channel++) {
        if (!Double.isNaN(values[channel])) {
          sum += values[channel];
          count++;
        }
      }
      bins[bin] = (float) (sum / count);
    }
    return bins;
  }
}
