package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Past;

/**
 * The rhythm of a series' moves. Each counts by its square root, so that no spike decides alone,
 * and as an int, because Java vectorises sums of ints only.
 */
final class Moves {
  private static final int LONGEST_PERIOD = 48;
  private static final int[] CALM_SPANS = {3, 12, 48, 288};
  private static final int RESOLUTION = 64;

  private final float[] values;
  private final int[] roots;
  private final int energy;

  Moves(Past past) {
    values = past.recent();
    roots = new int[values.length - 1];
    for (int age = 0; age < roots.length; age++) {
      float move = values[age] - values[age + 1];
      roots[age] = (int) (RESOLUTION * Math.copySign((float) Math.sqrt(Math.abs(move)), move));
    }
    energy = agreement(0, roots.length) + 1;
  }

  /** The lag at which the moves repeat best, in periods. */
  int strongestPeriod() {
    int best = 2;
    int highest = Integer.MIN_VALUE;
    for (int lag = 2; lag <= LONGEST_PERIOD; lag++) {
      int agreement = agreement(lag, roots.length);
      if (agreement > highest) {
        highest = agreement;
        best = lag;
      }
    }
    return best;
  }

  void addClues(Evidence evidence, int hour, int day, int own) {
    for (int lag : new int[] {1, 2, 3, hour, day, own}) {
      evidence.clue(4f * agreement(lag, roots.length) / energy);
    }
    evidence.clue(3f * agreement(1, 48) / (agreement(0, 49) + 1));
    float size = 0;
    int still = 0;
    int age = 0;
    for (int span : CALM_SPANS) {
      for (int end = Math.min(span, roots.length); age < end; age++) {
        size += Math.abs(roots[age]);
        still += 1 - Math.min(1, Math.abs(roots[age]));
      }
      evidence.clue(Evidence.squashed(3 * size / age / RESOLUTION - 2));
      evidence.clue(2f * still / age);
    }
  }

  private int agreement(int lag, int span) {
    int sum = 0;
    for (int age = 0, end = Math.min(span, roots.length - lag); age < end; age++) {
      sum += roots[age] * roots[age + lag];
    }
    return sum;
  }
}
