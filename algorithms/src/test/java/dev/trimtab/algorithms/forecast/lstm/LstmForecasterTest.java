package dev.trimtab.algorithms.forecast.lstm;

import static dev.trimtab.algorithms.forecast.Signals.series;
import static dev.trimtab.algorithms.forecast.Signals.sine;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.Signals;
import dev.trimtab.algorithms.forecast.lstm.Examples.Example;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.factory.Nd4j;
import org.slf4j.LoggerFactory;

class LstmForecasterTest {
  private static final Series LOAD = series(values(400, i -> 5 + sine(i, 7) + 2 * sine(i, 23)));

  @Test
  void plainJavaAgreesWithDeeplearning4j() {
    Reading reading = Reading.MODES.withHints(metadata -> new float[] {0, 1});
    Examples examples = new Examples(List.of(Load.of(LOAD)), reading, 1);
    Trainer trainer = new Trainer(reading, new Budget(4, 1));
    Stream.generate(() -> examples.draw(16)).limit(4).forEach(trainer::fit);
    LstmForecaster plain = trainer.trained();

    for (Example example : examples.draw(5)) {
      assertThat(plain.outputs(example.window()))
          .doesNotContain(0)
          .containsExactly(trainer.outputs(example.window()), within(1e-4f));
    }
  }

  @Test
  void theSeedAloneDecidesEvenWhenTrainingsOverlap() {
    List<double[]> forecasts =
        Stream.of(1, 1, 2)
            .parallel()
            .map(seed -> trained(seed).forecast(Load.of(LOAD), 3))
            .toList();

    assertThat(forecasts.get(0)).isEqualTo(forecasts.get(1)).isNotEqualTo(forecasts.get(2));
  }

  @Test
  void coresAndBytesAreForecastAlike() {
    Forecaster forecaster = trained(1);
    double[] bytes = forecaster.forecast(Signals.load(values(400, i -> 1e9 * LOAD.value(i))), 2);

    assertThat(Arrays.stream(bytes).map(value -> value / 1e9).toArray())
        .containsExactly(forecaster.forecast(Load.of(LOAD), 2), within(1e-4));
  }

  @Test
  void anExampleIsDecomposedWithoutWhatFollowsIt() {
    int known = Window.LENGTH + 1;
    Series spiked = series(values(known + 2, i -> i < known ? LOAD.value(i) : 1000));
    Window pastOnly = Reading.MODES.window(values(known, LOAD::value), Map.of());

    Example example = new Examples(List.of(Load.of(spiked)), Reading.MODES, 1).draw(1).get(0);

    assertThat(example.window()).usingRecursiveComparison().isEqualTo(pastOnly);
    assertThat(example.next()).containsOnly((float) pastOnly.scaled(1000));
  }

  /** A squared error would teach the mean, 1.9, which is wrong at nine samples in ten. */
  @Test
  void aSpikyLoadIsExpectedBackAtItsFloor() {
    Random random = new Random(1);
    Load spiky =
        Load.of(
            series(
                values(2000, i -> (random.nextInt(10) == 0 ? 10 : 1) + random.nextDouble() / 10)));
    Forecaster forecaster = Model.LSTM.train(List.of(spiky.upTo(1500)), new Budget(60, 1));

    assertThat(Backtest.of(forecaster, List.of(spiky), 1500 * 300).error()).isLessThan(0.7);
  }

  @Test
  void theLibrariesLogNothingButWarnings() {
    assertThat(
            List.of(
                LoggerFactory.getLogger(ComputationGraph.class),
                LoggerFactory.getLogger(Nd4j.class)))
        .allMatch(logger -> logger.isWarnEnabled() && !logger.isInfoEnabled());
  }

  private static Forecaster trained(long seed) {
    return Model.EMD_LSTM.train(List.of(Load.of(LOAD)), new Budget(4, seed));
  }
}
