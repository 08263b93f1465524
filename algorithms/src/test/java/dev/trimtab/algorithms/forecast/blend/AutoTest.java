package dev.trimtab.algorithms.forecast.blend;

import static dev.trimtab.algorithms.forecast.Signals.load;
import static dev.trimtab.algorithms.forecast.Signals.series;
import static dev.trimtab.algorithms.forecast.Signals.sine;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AutoTest {
  private static final int SAMPLES = 1500;
  private static final long SPLIT = 300 * 1100;
  private static final Budget BUDGET = new Budget(20, 1);

  private final Random random = new Random(1);

  /** The best possible is the median: a mean error of 1 / sqrt(2) of the last value's. */
  @Test
  void comesCloseToTheBestPossibleOnNoise() {
    List<Load> loads = loads(n -> load(values(SAMPLES, i -> 10 + random.nextGaussian())));

    assertThat(backtest(loads).error()).isBetween(0.69, 0.76);
  }

  @Test
  void isNoWorseThanTheLastValueWhereThatIsTheBestPossible() {
    List<Load> loads = loads(n -> load(randomWalk()));

    assertThat(backtest(loads).error()).isLessThan(1.01);
  }

  @Test
  void findsEachSeriesOwnPeriod() {
    List<Load> loads = loads(n -> job(7 + 3 * n));

    assertThat(backtest(loads).error()).isLessThan(0.4);
  }

  @Test
  void aGapDoesNotShiftThePhase() {
    Load whole = job(12);
    Forecaster auto = train(List.of(whole, job(12), job(12)));
    int[] kept = IntStream.range(0, 1200).filter(i -> i < 1190 || i > 1194).toArray();
    Series gappy =
        Series.of(
            Arrays.stream(kept).mapToLong(whole.values()::time).toArray(),
            Arrays.stream(kept).mapToDouble(whole.values()::value).toArray());

    assertThat(auto.forecast(Load.of(gappy), 2)).containsExactly(new double[] {15, 5}, within(1.5));
  }

  @Test
  void learnsFromARelatedSeriesThatMovesFirst() {
    List<Load> loads =
        loads(
            n -> {
              double[] leader = randomWalk();
              Series follower = series(values(SAMPLES, i -> leader[Math.max(0, i - 2)]));
              return new Load(follower, Map.of(), List.of(series(leader)));
            });

    assertThat(backtest(loads).error()).isLessThan(0.5);
  }

  @Test
  void coresAndBytesAreForecastAlike() {
    Load cores = job(12);
    Forecaster auto = train(List.of(cores));
    double[] bytes = auto.forecast(load(values(SAMPLES, i -> 0x1p30 * cores.values().value(i))), 4);

    assertThat(Arrays.stream(bytes).map(value -> value / 0x1p30).toArray())
        .containsExactly(auto.forecast(cores, 4));
  }

  @Test
  void anLstmIsKeptOnlyIfItPays() {
    Load waves = load(values(400, AutoTest::waves));
    var barely = new Budget(1, 1);

    Weights withSeer = Auto.train(List.of(waves), barely, Seer::new).weights();
    Weights withLastValue = Auto.train(List.of(waves), barely, LastValue::new).weights();

    assertThat(withSeer.has("lstm")).isTrue();
    assertThat(withLastValue.has("lstm")).isFalse();
    assertThat(Auto.restore(withSeer, weights -> new Seer()).forecast(waves, 2))
        .isEqualTo(Auto.train(List.of(waves), barely, Seer::new).forecast(waves, 2));
  }

  private static double waves(int index) {
    return 5 + sine(index, 7.3) + 2 * sine(index, 23.7);
  }

  /** Stands in for an LSTM that knows the waves. */
  private record Seer() implements Forecaster {
    @Override
    public double[] forecast(Load history, int steps) {
      return values(steps, step -> waves(history.values().size() + step));
    }

    @Override
    public Weights weights() {
      return Weights.NONE.with("any", 1);
    }
  }

  private Load job(int period) {
    return load(values(SAMPLES, i -> (i % period == 0 ? 15 : 5) + 0.1 * random.nextGaussian()));
  }

  private double[] randomWalk() {
    double[] walk = values(SAMPLES, i -> i == 0 ? 500 : random.nextGaussian());
    for (int i = 1; i < SAMPLES; i++) {
      walk[i] += walk[i - 1];
    }
    return walk;
  }

  private static List<Load> loads(IntFunction<Load> load) {
    return IntStream.range(0, 8).mapToObj(load).toList();
  }

  private static Backtest backtest(List<Load> loads) {
    return Backtest.of(train(loads), loads, SPLIT);
  }

  private static Forecaster train(List<Load> loads) {
    return Auto.train(
        loads.stream().map(load -> load.before(SPLIT)).toList(),
        BUDGET,
        () -> {
          throw new AssertionError("An LSTM has nothing to add here");
        });
  }
}
