package dev.trimtab.algorithms.forecast.features;

import dev.trimtab.algorithms.series.Series;
import java.time.Duration;

/**
 * A series as seen from its newest sample: by age in periods, measured from the last value, in
 * units of its usual move. Cores, bytes and watts then look alike. A gap holds the value before it.
 */
public final class Past {
  /** So many samples show the period, unless most of them follow a gap. */
  private static final int SAMPLES_FOR_PERIOD = 12;

  /** The unit follows the last hours, but a calm of hours does not make it vanish. */
  private static final int[] UNIT_SPANS = {48, 288, 576};

  private static final double[] UNIT_SHARES = {0.65, 0.3, 0.05};

  /** In units. Only an old sample can be further away. */
  private static final float FURTHEST = 1e4f;

  private final Series series;
  private final long period;
  private final double last;
  private final double unit;
  private final double[] values;
  private final float[] recent;

  /** The newest {@code span} periods are quick to read. The series must have a sample. */
  public Past(Series series, int span) {
    this.series = series;
    period = periodOf(series);
    values = byAge(series, period, span);
    last = values[0];
    unit = unitOf(values);
    recent = new float[values.length];
    if (!isFlat()) {
      double perUnit = 1 / unit;
      for (int age = 0; age < values.length; age++) {
        recent[age] = (float) ((values[age] - last) * perUnit);
      }
    }
  }

  /** The usual step between the newest samples, in seconds. */
  public static long periodOf(Series series) {
    return series.last(SAMPLES_FOR_PERIOD).period().orElse(1);
  }

  private static double[] byAge(Series series, long period, int span) {
    long time = series.lastTime() + period / 2;
    double[] values = new double[(int) Math.min(span, (time - series.time(0)) / period + 1)];
    int index = series.size() - 1;
    for (int age = 0; age < values.length; age++, time -= period) {
      while (series.time(index) > time) {
        index--;
      }
      values[age] = series.value(index);
    }
    return values;
  }

  private static double unitOf(double[] values) {
    double unit = 0;
    double moves = 0;
    int age = 1;
    for (int i = 0; i < UNIT_SPANS.length; i++) {
      for (int end = Math.min(UNIT_SPANS[i], values.length); age < end; age++) {
        moves += Math.abs(values[age] - values[age - 1]);
      }
      unit += UNIT_SHARES[i] * moves / age;
    }
    return unit;
  }

  /**
   * Whether there is no recent move to measure by. If so, it counts as all zeros, and nothing can
   * be scaled.
   */
  public boolean isFlat() {
    return unit < Double.MIN_NORMAL;
  }

  /** The newest values by age, at most the span. The caller must not change them. */
  public float[] recent() {
    return recent;
  }

  /** The value so many periods ago; the first value if the series is younger. */
  public float at(int age) {
    if (age < recent.length) {
      return recent[age];
    }
    Series known = series.before(time(age) + period / 2 + 1);
    return scaled(known.isEmpty() ? series.value(0) : known.value(known.size() - 1));
  }

  /** Whether the series had begun so many periods ago. */
  public boolean reaches(int age) {
    return age < recent.length || time(age) >= series.time(0);
  }

  /** In epoch seconds. A negative age lies in the future. */
  public long time(int age) {
    return series.lastTime() - age * period;
  }

  /** The nearest whole number of periods. */
  public int periodsIn(Duration span) {
    return (int) ((span.toSeconds() + period / 2) / period);
  }

  Plausible plausible() {
    return Plausible.of(values);
  }

  public double unit() {
    return unit;
  }

  public float scaled(double value) {
    return (float) Math.max(-FURTHEST, Math.min(FURTHEST, (value - last) / unit));
  }

  public double unscaled(double scaled) {
    return last + unit * scaled;
  }
}
