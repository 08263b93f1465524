package dev.trimtab.algorithms.forecast;

import static dev.trimtab.algorithms.forecast.Signals.load;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModelTest {
  private static final Budget SMALL = new Budget(6, 1);
  private static final List<Load> AWKWARD =
      List.of(
          load(5),
          load(9, 0),
          load(new double[100]),
          load(values(100, i -> 7)),
          load(values(100, i -> 99 - i)),
          load(values(100, i -> i == 99 ? 1e15 : 1)),
          load(values(100, i -> i == 70 ? 1e15 : 1e-300 * (i % 2))),
          Load.of(Series.of(new long[] {0, 300, 90_000, 90_001}, new double[] {1, 3, 0, 2})));

  @Test
  void namesAreThoseOfTheCommandLine() {
    assertThat(List.of(Model.values()))
        .map(Model::toString)
        .contains("last", "smoothing", "emd-lstm");
  }

  @ParameterizedTest
  @EnumSource
  void awkwardSeriesGetFiniteForecastsThatAreNotNegative(Model model) {
    Load cycle = load(values(600, i -> 9 + 5 * Signals.sine(i, 12) + i * i % 7));
    Forecaster forecaster =
        model.train(Stream.concat(AWKWARD.stream(), Stream.of(cycle)).toList(), SMALL);

    assertThat(forecaster.weights().equals(Weights.NONE)).isNotEqualTo(model.learns());
    for (Load history : AWKWARD) {
      assertThat(model.restore(forecaster.weights()).forecast(history, 5))
          .isEqualTo(forecaster.forecast(history, 5));
      assertThat(
              Stream.of(forecaster.forecast(history, 5), forecaster.upper(history, 1, 0.95))
                  .flatMapToDouble(Arrays::stream))
          .hasSize(6)
          .allMatch(value -> Double.isFinite(value) && value >= 0);
    }
    assertThat(forecaster.forecast(load(values(100, i -> 7)), 3)).containsExactly(7, 7, 7);
  }

  @ParameterizedTest
  @EnumSource
  void worksWithNothingToLearnFrom(Model model) {
    assertThat(model.train(List.of(), SMALL).forecast(load(3), 2)).containsExactly(3, 3);
    assertThat(model.train(List.of(load(), load(new double[99])), SMALL).forecast(load(3), 1))
        .containsExactly(3);
  }

  @Test
  void theLastValueIsRepeated() {
    assertThat(new LastValue().forecast(load(1, 9, 4), 2)).containsExactly(4, 4);
  }

  /** Three smoothings follow any parabola exactly, once their start has faded. */
  @Test
  void smoothingFollowsAParabola() {
    assertThat(
            new Smoothing().forecast(load(values(60, i -> 3600 - (60 - i) * (60 - i) + 9 * i)), 2))
        .containsExactly(new double[] {4140, 4148}, within(1e-6));
  }

  @Test
  void smoothingHardlyOvershootsASpikeOfAnyLength() {
    for (int length = 1; length < 30; length++) {
      int start = 60 - length;
      double[] forecast = new Smoothing().forecast(load(values(60, i -> i < start ? 1 : 100)), 2);

      assertThat(Arrays.stream(forecast)).allMatch(value -> value < 115);
    }
  }

  @Test
  void simpleModelsRunWithoutAnyLibrary() throws Exception {
    URL[] ownClasses = {location(Model.class), location(ModelTest.class)};
    try (var bare = new URLClassLoader(ownClasses, ClassLoader.getPlatformClassLoader())) {
      Object use = bare.loadClass(SimpleUse.class.getName()).getConstructor().newInstance();

      assertThat(((DoubleSupplier) use).getAsDouble()).isEqualTo(6);
    }
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  public static final class SimpleUse implements DoubleSupplier {
    @Override
    public double getAsDouble() {
      List<Load> past = List.of(load(3, 3));
      return Model.LAST.train(past, Budget.DEFAULT).forecast(past.get(0), 1)[0]
          + Model.SMOOTHING.train(past, Budget.DEFAULT).forecast(past.get(0), 1)[0];
    }
  }
}
