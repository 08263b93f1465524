package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.features.Past;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;

/**
 * What a series' past says about its next values: candidates, each a simple forecast, and clues as
 * to which of them to trust. Stored weights depend on their order.
 */
final class Evidence {
  /** Two days at five minutes. */
  static final int SPAN = 580;

  private static final int ROOM = 160;
  static final int MANY = 17;
  private static final int LAGS = 8;
  private static final int[] MEDIAN_SPANS = {3, 6, 12, 48, 288};
  private static final int MOST_IN_A_MEDIAN = 16;
  private static final float[] SMOOTHING_GAINS = {0.3f, 0.1f};
  private static final int SMOOTHED = 40;
  private static final int RELATED = 1;
  private static final int RELATED_SPAN = 96;
  private static final int[] RELATED_AGES = {1, 2, 4};
  private static final float SQ = 0.3f;

  private float[] candidates = new float[ROOM];
  private float[] inputs = new float[ROOM];
  private int candidateCount;
  private int inputCount;

  Evidence(Past past, Load history) {
    candidate(1);
    addLevels(past);
    var moves = new Moves(past);
    int hour = past.periodsIn(Duration.ofHours(1));
    int day = past.periodsIn(Duration.ofDays(1));
    int own = moves.strongestPeriod();
    Season.add(this, past, hour, 5);
    Season.add(this, past, hour, MANY);
    Season.add(this, past, day, 7);
    Season.add(this, past, own, 7);
    Analogues.add(this, past);
    moves.addClues(this, hour, day, own);
    Backtests.add(this, past, hour, day, own);
    for (long cycle : new long[] {3600, 86400}) {
      double angle = 2 * Math.PI * Math.floorMod(past.time(0), cycle) / cycle;
      clue((float) Math.sin(angle));
      clue((float) Math.cos(angle));
    }
    clue(squashed((float) Math.sqrt(Math.abs(past.unscaled(0)) / past.unit()) / 3) - 1);
    for (int i = 0; i < RELATED; i++) {
      addRelated(
          i < history.related().size() ? history.related().get(i) : history.values().last(0), past);
    }
    candidates = Arrays.copyOf(candidates, candidateCount);
    inputs = Arrays.copyOf(inputs, inputCount);
  }

  /** On the scale of the past, where the last value is zero. */
  float[] candidates() {
    return candidates;
  }

  /** The candidates and the clues, each within a few units of zero. */
  float[] inputs() {
    return inputs;
  }

  void candidate(float value) {
    candidates[candidateCount++] = value;
    clue(squashed(value));
  }

  void clue(float value) {
    inputs[inputCount++] = value;
  }

  /** Keeps small values as they are, and brings a spike of any size under 4. */
  static float squashed(float value) {
    return value / (1 + SQ * Math.abs(value));
  }

  private void addLevels(Past past) {
    for (int age = 1; age <= LAGS; age++) {
      candidate(past.at(age));
    }
    float[] recent = past.recent();
    for (int span : MEDIAN_SPANS) {
      var sample = new Sample(Math.min(span, MOST_IN_A_MEDIAN));
      int stride = span <= MOST_IN_A_MEDIAN ? 1 : (span / MOST_IN_A_MEDIAN + 1) | 1;
      for (int age = 0; age < Math.min(span, recent.length); age += stride) {
        sample.add(recent[age]);
      }
      candidate(sample.median());
      if (span == 12) {
        candidate(sample.quantile(0));
        candidate(sample.quantile(1));
      }
    }
    for (float gain : SMOOTHING_GAINS) {
      int oldest = Math.min(SMOOTHED, recent.length - 1);
      float level = recent[oldest];
      for (int age = oldest - 1; age >= 0; age--) {
        level += gain * (recent[age] - level);
      }
      candidate(level);
    }
  }

  /** A related series that is missing, flat or out of date says nothing. */
  private void addRelated(Series related, Past own) {
    boolean current = !related.isEmpty() && related.lastTime() > own.time(1);
    Past past = current ? new Past(related, RELATED_SPAN) : own;
    for (int age : RELATED_AGES) {
      candidate(current && !past.isFlat() ? squashed(past.at(age)) : 0);
    }
    var sample = new Sample(12);
    for (int age = 0; age < 12; age++) sample.add(past.at(age));
    candidate(current && !past.isFlat() ? squashed(sample.median()) : 0);
  }
}
