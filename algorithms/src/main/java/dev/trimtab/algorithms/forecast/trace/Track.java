package dev.trimtab.algorithms.forecast.trace;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Score;
import dev.trimtab.algorithms.forecast.Walk;
import dev.trimtab.algorithms.series.Series;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The forecasts made from each sample of one series since some time. */
public final class Track {
  /** A value for a time, made {@code step} periods earlier, with its 95% quantile. */
  public record Forecast(long epochSecond, int step, double value, double upper) {}

  private final Load load;
  private final int first;
  private final int steps;
  private final long[] periods;
  private final double[] values;
  private final double[] uppers;
  private final Score score = new Score();
  private int filled;

  Track(Load load, long from, int steps) {
    this.load = load;
    this.steps = steps;
    first = load.values().before(from).size();
    periods = new long[load.values().size() - first];
    values = new double[periods.length * steps];
    uppers = new double[values.length];
  }

  public Series series() {
    return load.values();
  }

  /** How many samples were forecast from. */
  public int origins() {
    return filled;
  }

  /** From the newest origins, at most so many: by origin, and then by step. */
  public Stream<Forecast> forecasts(int newest) {
    return IntStream.range(Math.max(0, filled - newest) * steps, filled * steps).mapToObj(this::at);
  }

  /** The forecasts against the samples that came at their times. */
  public Score score() {
    return score;
  }

  /** Goes on through the samples before the time. */
  void extend(Forecaster forecaster, long period, long until) {
    var walk = new Walk(forecaster, load, steps);
    for (int end = series().before(until).size(); first + filled < end; filled++) {
      int origin = first + filled;
      periods[filled] = period;
      System.arraycopy(walk.forecast(origin), 0, values, filled * steps, steps);
      System.arraycopy(walk.upper(origin, Backtest.SHARE), 0, uppers, filled * steps, steps);
      for (int step = 0; step < steps; step++) {
        compare(at(filled * steps + step), series().value(origin), period);
      }
    }
  }

  private void compare(Forecast forecast, double last, long period) {
    Series then = series().since(forecast.epochSecond() - (period - 1) / 2);
    if (!then.isEmpty() && then.time(0) <= forecast.epochSecond() + period / 2) {
      score.add(last, forecast.value(), forecast.upper(), then.value(0));
    }
  }

  private Forecast at(int index) {
    int origin = index / steps;
    int step = index % steps + 1;
    long time = series().time(first + origin) + step * periods[origin];
    return new Forecast(time, step, values[index], uppers[index]);
  }
}
