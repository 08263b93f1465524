package dev.trimtab.algorithms.forecast.trace;

import static dev.trimtab.algorithms.forecast.Signals.load;
import static dev.trimtab.algorithms.forecast.Signals.sine;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.trace.Track.Forecast;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TraceReplayTest {
  private static final Budget SMALL = new Budget(3, 1);

  /** After the cut come other values, at another period, and another series. */
  @ParameterizedTest
  @EnumSource(names = {"AUTO", "SMOOTHING", "FOREST", "BOOSTING", "RIDGE"})
  void nothingDependsOnALaterSample(Model model) {
    int cut = 450;
    var random = new Random(1);
    double[] known = values(cut, i -> 9 + sine(i, 12) + random.nextDouble());
    long[] times = LongStream.range(0, 1000).map(i -> i < cut ? 300 * i : 300L * cut + i).toArray();
    Series longer = Series.of(times, values(times.length, i -> i < cut ? known[i] : 1e6 * (i % 3)));
    var replay = new TraceReplay(model, 3, SMALL);

    Track alone = replay.run(List.of(load(known)), 300 * 140, share -> {}).tracks().get(0);
    Track withFuture =
        replay
            .run(
                List.of(Load.of(longer.since(300L * cut)), Load.of(longer)), 300 * 140, share -> {})
            .tracks()
            .get(1);

    assertThat(all(withFuture).subList(0, 3 * (cut - 140))).isEqualTo(all(alone));
  }

  @Test
  void aForecastsTimeIsItsOriginPlusItsStepsAcrossGapsToo() {
    Series gappy = Series.of(new long[] {0, 60, 120, 600, 660}, new double[] {5, 4, 3, 2, 1});

    TraceReplay.Result result =
        new TraceReplay(Model.LAST, 2, SMALL).run(List.of(Load.of(gappy)), 120, share -> {});

    assertThat(all(result.tracks().get(0)))
        .map(Forecast::epochSecond)
        .containsExactly(180L, 240L, 660L, 720L, 720L, 780L);
    assertThat(result.backtest().forecasts()).isEqualTo(1);
  }

  private static List<Forecast> all(Track track) {
    return track.forecasts(Integer.MAX_VALUE).toList();
  }
}
