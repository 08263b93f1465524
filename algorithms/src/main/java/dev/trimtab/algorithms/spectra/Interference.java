package dev.trimtab.algorithms.spectra;

import java.util.BitSet;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;

/**
 * Finds interference by what sets it apart from a line, however narrow or bright: it also shows off
 * the source, or it comes and goes.
 */
final class Interference {
  private static final double SPIKE_SIGMAS = 7;

  /** A spike is at most this wide. */
  private static final int SPIKE_CHANNELS = 7;

  /** A channel's scatter is compared with that of a block of so many. */
  private static final int BLOCK = 256;

  /** The chance that noise alone has a channel flagged. */
  private static final double FALSE_ALARM = 1e-9;

  /** Pointing and weather change a line by less than this share of its strength. */
  private static final double STEADY = 0.5;

  private final double[] sky;
  private final double[] sums;
  private final double[] squares;
  private final double[] weights;
  private final int[] counts;
  private double skySamples;

  Interference(int channels) {
    sky = new double[channels];
    sums = new double[channels];
    squares = new double[channels];
    weights = new double[channels];
    counts = new int[channels];
  }

  /**
   * @param values one calibrated integration
   * @param samples the independent samples in each channel of the reference
   */
  void add(double[] values, double weight, Counts reference, double samples) {
    float[] off = reference.off();
    float[] on = reference.onOrOff();
    skySamples += samples;
    for (int channel = 0; channel < values.length; channel++) {
      // One blank blanks the sum: a sum of fewer integrations would look like a feature.
      sky[channel] += samples * ((double) off[channel] + on[channel]);
      double value = values[channel];
      if (!Double.isNaN(value)) {
        sums[channel] += weight * value;
        squares[channel] += weight * value * value;
        weights[channel] += weight;
        counts[channel]++;
      }
    }
  }

  BitSet channels() {
    BitSet found = spikesOffSource();
    found.or(bursts());
    return found;
  }

  private BitSet spikesOffSource() {
    BitSet found = new BitSet();
    double[] steps = new double[sky.length - 1];
    for (int channel = 0; channel < steps.length; channel++) {
      steps[channel] = Math.abs(sky[channel + 1] - sky[channel]);
    }
    for (int channel = 0; channel < sky.length; channel++) {
      if (!risesAboveBothSides(channel)) {
        continue;
      }
      double level = Robust.median(sky, channel - SPIKE_CHANNELS, channel + SPIKE_CHANNELS + 1);
      double sigmas = (sky[channel] - level) / SPIKE_SIGMAS;
      // The usual step nearby covers noise above the ideal, and the bandpass's slopes and ripple.
      if (sigmas > level / Math.sqrt(skySamples)
          && sigmas
              > Robust.median(steps, channel - 4 * SPIKE_CHANNELS, channel + 4 * SPIKE_CHANNELS)) {
        found.set(channel);
      }
    }
    return found;
  }

  /** A cheap test that spares nearly every channel its medians. */
  private boolean risesAboveBothSides(int channel) {
    double floor = sky[channel] / (1 + SPIKE_SIGMAS / Math.sqrt(skySamples));
    boolean left = channel < SPIKE_CHANNELS;
    boolean right = channel + SPIKE_CHANNELS >= sky.length;
    for (int distance = 1; distance <= SPIKE_CHANNELS; distance++) {
      left = left || sky[channel - distance] < floor;
      right = right || sky[channel + distance] < floor;
    }
    return left && right;
  }

  private BitSet bursts() {
    BitSet found = new BitSet();
    double[] means = new double[sums.length];
    double[] variances = new double[sums.length];
    int integrations = 0;
    for (int channel = 0; channel < sums.length; channel++) {
      means[channel] = sums[channel] / weights[channel];
      variances[channel] = squares[channel] / weights[channel] - means[channel] * means[channel];
      integrations = Math.max(integrations, counts[channel]);
    }
    if (integrations < 2) {
      return found;
    }
    var scatter = new ChiSquaredDistribution(null, integrations - 1);
    double unusual =
        scatter.inverseCumulativeProbability(1 - FALSE_ALARM)
            / scatter.inverseCumulativeProbability(0.5);
    double continuum = Robust.level(means);
    for (int start = 0; start < sums.length; start += BLOCK) {
      double limit = unusual * Robust.median(variances, start - BLOCK / 2, start + 3 * BLOCK / 2);
      for (int channel = start; channel < Math.min(sums.length, start + BLOCK); channel++) {
        if (variances[channel] > limit
            && Math.sqrt(variances[channel]) > STEADY * Math.abs(means[channel] - continuum)) {
          found.set(channel);
        }
      }
    }
    return found;
  }
}
