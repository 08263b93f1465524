package dev.trimtab.algorithms.forecast.features;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Forecasts {@link Example#AHEAD} scaled moves at once, and later steps from those. */
public abstract class MoveForecaster implements Forecaster {
  /** A week and a day at five minutes, which is all that a model reads at that period. */
  private static final int SAMPLES_TO_EXTEND = 8 * 288;

  /** Forecasts that are made from forecasts could feed on each other without end. */
  private static final double MOST_GROWTH = 2;

  private final int span;

  protected MoveForecaster(int span) {
    this.span = span;
  }

  /** The next values on the scale of the past, which is not flat. */
  protected abstract float[] moves(Past past, Load history);

  @Override
  public final double[] forecast(Load history, int steps) {
    double[] forecast = new double[steps + Example.AHEAD];
    for (int made = 0; made < steps; made += Example.AHEAD) {
      Load known = made == 0 ? history : extended(history, Arrays.copyOf(forecast, made));
      Past past = new Past(known.values(), span);
      Plausible range = past.plausible();
      float[] moves =
          past.isFlat() || range.isDwarfedBy(past.unit())
              ? new float[Example.AHEAD]
              : moves(past, known);
      double ceiling = made == 0 ? Double.MAX_VALUE : MOST_GROWTH * history.values().peak();
      for (int step = 0; step < Example.AHEAD; step++) {
        forecast[made + step] = Math.min(ceiling, range.nearest(past.unscaled(moves[step])));
      }
    }
    return Arrays.copyOf(forecast, steps);
  }

  private static Load extended(Load history, double[] forecast) {
    Series known = history.values().last(SAMPLES_TO_EXTEND);
    long period = Past.periodOf(known);
    LongStream later =
        LongStream.rangeClosed(1, forecast.length).map(step -> known.lastTime() + step * period);
    return Load.of(
        Series.of(
            LongStream.concat(known.times(), later).toArray(),
            DoubleStream.concat(Arrays.stream(known.values()), Arrays.stream(forecast)).toArray()));
  }
}
