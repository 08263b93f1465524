package dev.trimtab.algorithms.forecast.features;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A moment of a load to learn from.
 *
 * @param usualMove the load's mean change in a period. Errors in this unit give every series the
 *     same say.
 */
public record Example(Load load, int origin, double usualMove) {
  /** The steps that are learnt, and forecast at once. */
  public static final int AHEAD = 2;

  /** Fewer samples than this give no scale to trust. */
  private static final int FIRST_ORIGIN = 12;

  /**
   * Up to so many moments, spread evenly over all that the loads have, in their order. Each is
   * shifted at random, so that they do not fall in step with a period.
   */
  public static List<Example> draw(List<Load> loads, int most, long seed) {
    List<Example> examples = new ArrayList<>();
    var random = new SplittableRandom(seed);
    long all = loads.stream().mapToLong(Example::origins).sum();
    double stride = Math.max(1, (double) all / most);
    long passed = 0;
    long drawn = 0;
    long next = (long) (stride * random.nextDouble());
    for (Load load : loads) {
      long end = passed + origins(load);
      double usualMove = next < end ? usualMoveOf(load.values()) : 0;
      for (; next < end; next = (long) (stride * (++drawn + random.nextDouble()))) {
        var example = new Example(load, FIRST_ORIGIN + (int) (next - passed), usualMove);
        if (usualMove >= Double.MIN_NORMAL && !example.spansGap()) {
          examples.add(example);
        }
      }
      passed = end;
    }
    return examples;
  }

  public Load known() {
    return load.upTo(origin);
  }

  /** The value that followed, where step 0 is the next. */
  public double actual(int step) {
    return load.values().value(origin + step + 1);
  }

  /** The values that followed, on the scale of what was known. */
  public float[] next(Past past) {
    float[] next = new float[AHEAD];
    for (int step = 0; step < AHEAD; step++) {
      next[step] = past.scaled(actual(step));
    }
    return next;
  }

  private boolean spansGap() {
    Series values = load.values();
    long before = values.time(origin) - values.time(origin - AHEAD);
    return 4 * (values.time(origin + AHEAD) - values.time(origin)) > 5 * before;
  }

  private static long origins(Load load) {
    return Math.max(0, load.values().size() - FIRST_ORIGIN - AHEAD);
  }

  private static double usualMoveOf(Series values) {
    return IntStream.range(1, values.size())
        .mapToDouble(i -> Math.abs(values.value(i) - values.value(i - 1)))
        .average()
        .orElse(0);
  }
}
