package dev.trimtab.algorithms.spectra;

/** The weighted sums of each channel over integrations. This is the hot loop. */
final class Sums {
  /**
   * What one integration brought.
   *
   * @param level the signal's power over the reference's, in the channels that are not blank
   */
  record Added(int blanks, double level) {}

  private final double[] values;
  private final double[] weights;

  Sums(int channels) {
    values = new double[channels];
    weights = new double[channels];
  }

  /** Adds {@code unit * (signal - reference) / reference}. */
  Added add(Counts signal, Counts reference, double unit, double weight) {
    float[] signalOff = signal.off();
    float[] signalOn = signal.onOrOff();
    float[] referenceOff = reference.off();
    float[] referenceOn = reference.onOrOff();
    double factor = unit * weight;
    int blanks = 0;
    double signalPower = 0;
    double referencePower = 0;
    for (int channel = 0; channel < values.length; channel++) {
      double sky = (double) referenceOff[channel] + referenceOn[channel];
      double source = (double) signalOff[channel] + signalOn[channel];
      double excess = (source - sky) / sky;
      if (Double.isFinite(excess)) {
        values[channel] += factor * excess;
        weights[channel] += weight;
        signalPower += source;
        referencePower += sky;
      } else {
        blanks++;
      }
    }
    return new Added(blanks, signalPower / referencePower);
  }

  void add(Sums other) {
    for (int channel = 0; channel < values.length; channel++) {
      values[channel] += other.values[channel];
      weights[channel] += other.weights[channel];
    }
  }

  void blank(int channel) {
    values[channel] = 0;
    weights[channel] = 0;
  }

  /** NaN where there is no data. */
  double[] means() {
    double[] means = new double[values.length];
    for (int channel = 0; channel < means.length; channel++) {
      means[channel] = values[channel] / weights[channel];
    }
    return means;
  }
}
