package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Past;

/** Clues from how simple forecasts have lately done on this series, against the last value. */
final class Backtests {
  private static final int SPAN = 288;
  private static final float[] GAINS = {0.5f, 0.15f};
  private static final int RESOLUTION = 64;

  private Backtests() {}

  static void add(Evidence evidence, Past past, int hour, int day, int own) {
    float[] values = past.recent();
    int[] counted = new int[values.length];
    for (int age = 0; age < counted.length; age++) {
      counted[age] = (int) (RESOLUTION * values[age]);
    }
    float lastValues = errorOfRepeating(counted, 1);
    for (int lag : new int[] {2, 3, 6, hour, 2 * hour, day, own}) {
      evidence.clue(lag < values.length ? compared(errorOfRepeating(counted, lag), lastValues) : 0);
    }
    for (float gain : GAINS) {
      evidence.clue(2 * compared(errorOfSmoothing(values, gain), lastValues));
    }
  }

  private static float errorOfRepeating(int[] values, int lag) {
    int count = Math.min(SPAN, values.length - lag);
    int sum = 0;
    for (int age = 0; age < count; age++) {
      sum += Math.abs(values[age] - values[age + lag]);
    }
    return (float) sum / count / RESOLUTION;
  }

  private static float errorOfSmoothing(float[] values, float gain) {
    int count = Math.min(SPAN, values.length - 1);
    float level = values[count];
    float sum = 0;
    for (int age = count - 1; age >= 0; age--) {
      sum += Math.abs(values[age] - level);
      level = (1 - gain) * level + gain * values[age];
    }
    return sum / count;
  }

  /** From -4 for no error, through 0 for the last value's, towards 4. */
  private static float compared(float error, float lastValues) {
    return 4 * (error - lastValues) / (error + lastValues + Float.MIN_NORMAL);
  }
}
