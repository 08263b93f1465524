package dev.trimtab.algorithms.power.assess;

import static dev.trimtab.algorithms.power.Rack.series;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.series.Series;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ToleranceTest {
  /** Expects 30 W more at each step. */
  private static final Forecaster RISING =
      new Forecaster() {
        @Override
        public double[] forecast(Load history, int steps) {
          double last = history.values().last(1).value(0);
          return IntStream.rangeClosed(1, steps).mapToDouble(step -> last + 30 * step).toArray();
        }

        @Override
        public Weights weights() {
          return Weights.NONE;
        }
      };

  @Test
  void trustsTheThirdStepIfTheFirstTwoCameWithinTwentyWatts() {
    assertThat(Tolerance.of(series(700, 750, 740), RISING)).contains(new Tolerance(790, true));
  }

  @Test
  void oneMissEndsTheTrust() {
    assertThat(Tolerance.of(series(700, 751, 760), RISING)).contains(new Tolerance(790, false));
    assertThat(Tolerance.of(series(700, 730, 739), RISING)).contains(new Tolerance(769, false));
  }

  @Test
  void needsThreeReadingsInARow() {
    Series gap = Series.of(new long[] {0, 300, 600, 900, 1500}, new double[] {1, 1, 1, 1, 1});

    assertThat(Tolerance.of(series(700, 700), new LastValue())).isEmpty();
    assertThat(Tolerance.of(gap, new LastValue())).contains(new Tolerance(1, false));
  }
}
