package dev.trimtab.algorithms.green.forecast;

import dev.trimtab.algorithms.green.model.Slots;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A feed on even steps, from weeks ago to the horizon, beside what is usual at each time of day.
 */
final class Course {
  private static final long DAY = 86_400;
  private static final double DAILY_FADE = 0.93;

  private final Slots steps;
  private final double[] values;
  private final double[] usual;
  private final int known;

  /** The steps must divide a day. */
  Course(Feed feed, Slots steps) {
    this.steps = steps;
    this.values = feed.means(steps);
    int last = values.length;
    while (last > 0 && Double.isNaN(values[last - 1])) {
      last--;
    }
    this.known = last;
    this.usual = usualDay();
  }

  int size() {
    return values.length;
  }

  /** The first step after the last that is known. */
  int known() {
    return known;
  }

  int stepsIn(int hours) {
    return (int) (hours * 3600L / steps.seconds());
  }

  double usual(int step) {
    return usual[step % usual.length];
  }

  /** How far a step is above the usual; not a number if it is not known. */
  double excess(int step) {
    return step < 0 ? Double.NaN : values[step] - usual(step);
  }

  /** For each known step, a mean of those until then, in which older ones fade. */
  double[] fadedMeans(IntToDoubleFunction ofStep, double hours) {
    double kept = Math.exp(-1 / hours / stepsIn(1));
    double[] means = new double[known];
    double mean = 0;
    for (int step = 0; step < known; step++) {
      if (!Double.isNaN(values[step])) {
        mean = kept * mean + (1 - kept) * ofStep.applyAsDouble(step);
      }
      means[step] = mean;
    }
    return means;
  }

  /** The values, with the usual plus this excess in place of each that is not known. */
  double[] completed(double[] excess) {
    double[] all = new double[size()];
    Arrays.setAll(
        all, step -> Double.isNaN(values[step]) ? usual(step) + excess[step] : values[step]);
    return all;
  }

  /** Newer days count for more. A time of day that was never seen gets the mean of the others. */
  private double[] usualDay() {
    double[] day = new double[(int) (DAY / steps.seconds())];
    for (int time = 0; time < day.length; time++) {
      double sum = 0;
      double weights = 0;
      for (int step = time; step < known; step += day.length) {
        if (!Double.isNaN(values[step])) {
          sum = sum * DAILY_FADE + values[step];
          weights = weights * DAILY_FADE + 1;
        }
      }
      day[time] = sum / weights;
    }
    double mean = Arrays.stream(day).filter(Double::isFinite).average().orElse(0);
    return Arrays.stream(day).map(value -> Double.isNaN(value) ? mean : value).toArray();
  }
}
