package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Past;
import dev.trimtab.algorithms.series.Series;
import java.util.List;

/** Candidates from where a series has lately been: lags, medians, extremes and smoothed levels. */
final class Levels {
  private static final int LAGS = 12;
  private static final int NEAR = 12;
  private static final int[] MEDIAN_SPANS = {3, 6, 48, 288};
  private static final int MOST_IN_A_MEDIAN = 16;
  private static final float[] GAINS = {0.3f, 0.1f};
  private static final int SMOOTHED = 40;
  private static final int RELATED_SPAN = 96;
  private static final int[] RELATED_AGES = {1, 2, 4};

  private Levels() {}

  static void add(Evidence evidence, Past past) {
    for (int age = 1; age <= LAGS; age++) {
      evidence.candidate(past.at(age));
    }
    Sample near = sample(past.recent(), NEAR);
    evidence.candidate(near.quantile(0));
    evidence.candidate(near.median());
    evidence.candidate(near.quantile(1));
    for (int span : MEDIAN_SPANS) {
      evidence.candidate(sample(past.recent(), span).median());
    }
    for (float gain : GAINS) {
      evidence.candidate(smoothed(past.recent(), gain));
    }
  }

  /** The first related series' moves. One that is missing, flat or out of date says nothing. */
  static void addRelated(Evidence evidence, Past own, List<Series> related) {
    Series first = related.isEmpty() ? null : related.get(0);
    float[] values =
        first == null || first.isEmpty() || first.lastTime() <= own.time(1)
            ? new float[1]
            : new Past(first, RELATED_SPAN).recent();
    for (int age : RELATED_AGES) {
      evidence.candidate(Evidence.squashed(values[Math.min(age, values.length - 1)]));
    }
    evidence.candidate(Evidence.squashed(sample(values, NEAR).median()));
  }

  /** A long span is thinned by an odd stride, which few periods divide. */
  private static Sample sample(float[] values, int span) {
    var sample = new Sample(Math.min(span, MOST_IN_A_MEDIAN));
    int stride = span <= MOST_IN_A_MEDIAN ? 1 : (span / MOST_IN_A_MEDIAN + 1) | 1;
    for (int age = 0; age < Math.min(span, values.length); age += stride) {
      sample.add(values[age]);
    }
    return sample;
  }

  private static float smoothed(float[] values, float gain) {
    int oldest = Math.min(SMOOTHED, values.length - 1);
    float level = values[oldest];
    for (int age = oldest - 1; age >= 0; age--) {
      level += gain * (values[age] - level);
    }
    return level;
  }
}
