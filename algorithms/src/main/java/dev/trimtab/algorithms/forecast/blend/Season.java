package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.Past;

/** Candidates from the same phase of earlier cycles: what an hourly or a nightly job does next. */
final class Season {
  private Season() {}

  static void add(Evidence evidence, Past past, int period, int mostCycles) {
    int cycles = 0;
    while (period >= Example.AHEAD && cycles < mostCycles && past.reaches((cycles + 1) * period)) {
      cycles++;
    }
    float[] starts = new float[cycles];
    float[] levels = new float[cycles];
    var atStart = new Sample(cycles);
    for (int cycle = 0; cycle < cycles; cycle++) {
      starts[cycle] = past.at((cycle + 1) * period);
      levels[cycle] = level(past, (cycle + 1) * period);
      atStart.add(starts[cycle]);
    }
    evidence.candidate(atStart.median());
    for (int step = 1; step <= Example.AHEAD; step++) {
      var values = new Sample(cycles);
      var moves = new Sample(cycles);
      var rises = new Sample(cycles);
      for (int cycle = 0; cycle < cycles; cycle++) {
        float value = past.at((cycle + 1) * period - step);
        values.add(value);
        moves.add(value - starts[cycle]);
        rises.add(value - levels[cycle]);
      }
      evidence.candidate(values.median());
      evidence.candidate(moves.median());
      evidence.candidate(level(past, 0) + rises.median());
      evidence.candidate(cycles == 0 ? 0 : past.at(period - step));
    }
  }

  /** A mean that favours the newer samples, and so is steadier than any one of them. */
  private static float level(Past past, int age) {
    return 0.35f * past.at(age)
        + 0.3f * past.at(age + 1)
        + 0.2f * past.at(age + 2)
        + 0.15f * past.at(age + 3);
  }
}
