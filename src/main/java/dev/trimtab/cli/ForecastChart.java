package dev.trimtab.cli;

import dev.trimtab.algorithms.forecast.trace.Track;
import dev.trimtab.algorithms.forecast.trace.Track.Forecast;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.stream.Stream;

/**
 * The end of a series: what came, what was expected one step earlier, and what is expected after
 * the last sample.
 */
final class ForecastChart {
  /** The samples of a whole report, which keeps it to a few megabytes. */
  private static final int SAMPLES = 100_000;

  private static final int FEWEST_SAMPLES = 24;
  private static final int MOST_SAMPLES = 288;

  private ForecastChart() {}

  static List<Chart> of(String title, Track track, int chartsInReport) {
    int count = Math.max(FEWEST_SAMPLES, Math.min(MOST_SAMPLES, SAMPLES / chartsInReport));
    Series shown = track.series().last(count);
    List<Forecast> forecasts =
        Stream.concat(
                track.forecasts(count).filter(one -> one.step() == 1),
                track.forecasts(1).filter(one -> one.step() > 1))
            .toList();
    List<Long> times = forecasts.stream().map(Forecast::epochSecond).toList();
    List<Float> expected = forecasts.stream().map(one -> (float) one.value()).toList();
    List<Float> upper = forecasts.stream().map(one -> (float) one.upper()).toList();
    return List.of(
        new Chart(
            title,
            "",
            List.of(
                Chart.line("Actual", 0, shown, 1),
                Chart.line("Forecast", 3, times, expected),
                Chart.band("Forecast to 95%", 3, times, expected, upper))));
  }
}
