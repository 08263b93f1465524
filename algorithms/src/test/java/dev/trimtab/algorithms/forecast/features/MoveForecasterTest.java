package dev.trimtab.algorithms.forecast.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.series.Series;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoveForecasterTest {
  /** A load that goes between 1 and 1.1, under a model that is always far off. */
  @ParameterizedTest
  @CsvSource({
    "99, 1e9, 2000, 1.1",
    "298, 1e9, -2000, 1.1",
    "99, 20, 2000, 1.5",
    "298, 20, -2000, 0.6"
  })
  void oneSpikeDoesNotThrowAForecastOutOfRange(
      int spikeAt, double spike, float slip, double bound) {
    double[] values = IntStream.range(0, 300).mapToDouble(i -> 1 + i % 2 * 0.1).toArray();
    values[spikeAt] = spike;
    Load load =
        Load.of(Series.of(IntStream.range(0, 300).mapToLong(i -> 300L * i).toArray(), values));
    MoveForecaster model =
        new MoveForecaster(580) {
          @Override
          protected float[] moves(Past past, Load history) {
            return new float[] {slip, slip};
          }

          @Override
          public Weights weights() {
            return Weights.NONE;
          }
        };

    assertThat(model.forecast(load, 2)[0]).isCloseTo(bound, within(0.01));
  }
}
