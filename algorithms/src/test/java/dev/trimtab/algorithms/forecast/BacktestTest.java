package dev.trimtab.algorithms.forecast;

import static dev.trimtab.algorithms.forecast.Signals.load;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BacktestTest {
  @Test
  void theLastValueScoresOneAndFollowsARamp() {
    Backtest backtest = Backtest.of(new LastValue(), List.of(load(values(200, i -> i))), 300 * 100);

    assertThat(backtest.error()).isEqualTo(1);
    assertThat(backtest.pearson()).isCloseTo(1, within(1e-3));
    assertThat(backtest.forecasts()).isEqualTo(99 + 98);
  }

  @Test
  void theQuantileCoversItsShareOfSkewedNoise() {
    var random = new Random(1);
    List<Load> loads =
        Stream.generate(() -> load(values(800, i -> Math.exp(random.nextGaussian()))))
            .limit(10)
            .toList();

    assertThat(Backtest.of(new Smoothing(), loads, 0).coverage()).isBetween(0.94, 0.96);
  }

  /**
   * The last value's errors on the squares are the odd numbers; the 95th of 1, 3, ... 197 is 189.
   */
  @Test
  void theQuantileAddsAnOrderStatisticOfRecentErrors() {
    assertThat(new LastValue().upper(load(values(100, i -> i * i)), 1, 0.95))
        .containsExactly(99 * 99 + 189);
  }

  @Test
  void flatSeriesAndNoSeriesGiveFiniteFigures() {
    assertThat(Backtest.of(new Smoothing(), List.of(load(0, 0, 0), load()), 0))
        .isEqualTo(new Backtest(1, 0, 1, 3));
    assertThat(Backtest.of(new Smoothing(), List.of(), 0)).isEqualTo(new Backtest(1, 0, 0, 0));
  }
}
