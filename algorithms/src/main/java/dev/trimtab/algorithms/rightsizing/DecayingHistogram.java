package dev.trimtab.algorithms.rightsizing;

import java.util.Arrays;

/** The VPA's histogram: each bucket is 5% wider than the last, and weights halve in a day. */
final class DecayingHistogram {
  private static final int BUCKETS = 176;
  private static final double RATIO = 1.05;
  private static final double HALF_LIFE_SECONDS = 86_400;
  private static final int MAX_EXPONENT = 100;
  private static final double EMPTY = 1e-4;

  private final double firstWidth;
  private final double[] ends = new double[BUCKETS];
  private final double[] weights = new double[BUCKETS];
  private double total;

  /** New samples weigh more instead of old ones less. This is when a sample weighs as given. */
  private long reference;

  DecayingHistogram(double firstWidth, long start) {
    this.firstWidth = firstWidth;
    this.reference = start;
    Arrays.setAll(ends, i -> firstWidth * (Math.pow(RATIO, i + 1) - 1) / (RATIO - 1));
  }

  /** A negative weight takes back an earlier sample of the same value and time. */
  void add(double value, double weight, long time) {
    if ((time - reference) / HALF_LIFE_SECONDS > MAX_EXPONENT) {
      double factor = 1 / growthUntil(time);
      Arrays.setAll(weights, i -> weights[i] * factor);
      total *= factor;
      reference = time;
    }
    double position = Math.log(value * (RATIO - 1) / firstWidth + 1) / Math.log(RATIO);
    double grown = weight * growthUntil(time);
    weights[Math.min((int) position, BUCKETS - 1)] += grown;
    total += grown;
  }

  /** The upper edge of the bucket in which the share is reached; zero if there are no samples. */
  double percentile(double share) {
    double threshold = share * total;
    double sum = 0;
    double edge = 0;
    for (int i = 0; i < BUCKETS && sum < threshold; i++) {
      if (weights[i] >= EMPTY) {
        sum += weights[i];
        edge = ends[i];
      }
    }
    return edge;
  }

  private double growthUntil(long time) {
    return Math.pow(2, (time - reference) / HALF_LIFE_SECONDS);
  }
}
