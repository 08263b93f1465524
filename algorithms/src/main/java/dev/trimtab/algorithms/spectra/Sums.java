package dev.trimtab.algorithms.spectra;

/** The weighted sums of each channel over integrations. This is the hot loop. */
final class Sums {
  private final double[] values;
  private final double[] weights;

  Sums(int channels) {
    values = new double[channels];
    weights = new double[channels];
  }

  /**
   * Adds {@code unit * (signal - reference) / reference}, and counts the channels that are blank.
   */
  int add(Counts signal, Counts reference, double unit, double weight) {
    float[] signalOff = signal.off();
    float[] signalOn = signal.onOrOff();
    float[] referenceOff = reference.off();
    float[] referenceOn = reference.onOrOff();
    double factor = unit * weight;
    int blanks = 0;
    for (int channel = 0; channel < values.length; channel++) {
      double sky = (double) referenceOff[channel] + referenceOn[channel];
      double excess = ((double) signalOff[channel] + signalOn[channel] - sky) / sky;
      if (Double.isFinite(excess)) {
        values[channel] += factor * excess;
        weights[channel] += weight;
      } else {
        blanks++;
      }
    }
    return blanks;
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
