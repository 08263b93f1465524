package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.Past;
import java.util.Arrays;

/** Candidates from what followed the moments most like now: how this series' own spikes end. */
final class Analogues {
  private static final int NEIGHBOURS = 21;

  private Analogues() {}

  static void add(Evidence evidence, Past past) {
    float[] values = past.recent();
    int[] ages = nearest(values);
    for (int step = 1; step <= Example.AHEAD; step++) {
      var followed = new Sample(ages.length);
      var moves = new Sample(ages.length);
      for (int age : ages) {
        followed.add(values[age - step]);
        moves.add(values[age - step] - values[age]);
      }
      evidence.candidate(moves.median());
      evidence.candidate(followed.median());
      evidence.candidate(followed.quantile(0.25f));
      evidence.candidate(followed.quantile(0.75f));
    }
  }

  /** By the last three values, the newest counting most. Of equals, the more recent wins. */
  private static int[] nearest(float[] values) {
    int end = values.length - 2;
    int[] ages = new int[Math.max(0, Math.min(NEIGHBOURS, end - Example.AHEAD))];
    float[] distances = new float[ages.length];
    Arrays.fill(distances, Float.POSITIVE_INFINITY);
    for (int age = Example.AHEAD; age < end; age++) {
      float distance =
          Math.abs(values[age])
              + Math.abs(values[age + 1] - values[1]) / 2
              + Math.abs(values[age + 2] - values[2]) / 4;
      int place = ages.length - 1;
      if (distance < distances[place]) {
        for (; place > 0 && distance < distances[place - 1]; place--) {
          distances[place] = distances[place - 1];
          ages[place] = ages[place - 1];
        }
        distances[place] = distance;
        ages[place] = age;
      }
    }
    return ages;
  }
}
