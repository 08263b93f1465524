package dev.trimtab.algorithms.forecast;

import static dev.trimtab.algorithms.forecast.Signals.series;
import static dev.trimtab.algorithms.forecast.Signals.sine;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Examples.Example;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.factory.Nd4j;
import org.slf4j.LoggerFactory;

class EmdLstmTest {
  private static final Series LOAD = series(values(400, i -> 5 + sine(i, 7) + 2 * sine(i, 23)));

  @Test
  void plainJavaAgreesWithDeeplearning4j() {
    Examples examples = new Examples(List.of(LOAD), 1);
    Trainer trainer = new Trainer(1, 4);
    Stream.generate(() -> examples.draw(16)).limit(4).forEach(trainer::fit);
    EmdLstm plain = trainer.trained();

    for (Example example : examples.draw(5)) {
      assertThat(plain.outputs(example.window()))
          .doesNotContain(0)
          .containsExactly(trainer.outputs(example.window()), within(1e-5f));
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
    double[] bytes =
        forecaster.forecast(Signals.load(values(400, i -> 1e9 * (3 + LOAD.value(i)))), 2);

    assertThat(Arrays.stream(bytes).map(value -> value / 1e9 - 3).toArray())
        .containsExactly(forecaster.forecast(Load.of(LOAD), 2), within(1e-4));
  }

  @Test
  void anExampleIsDecomposedWithoutWhatFollowsIt() {
    int known = Window.LENGTH + 1;
    Series spiked = series(values(known + 2, i -> i < known ? LOAD.value(i) : 1000));
    Window pastOnly = new Window(values(known, LOAD::value));

    Example example = new Examples(List.of(spiked), 1).draw(1).get(0);

    assertThat(example.window()).usingRecursiveComparison().isEqualTo(pastOnly);
    assertThat(example.next()).containsOnly(pastOnly.target(1000));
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
