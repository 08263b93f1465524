package dev.trimtab.cli;

import dev.trimtab.algorithms.forecast.trace.Track;
import dev.trimtab.algorithms.forecast.trace.Track.Forecast;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The end of a series in the form that charts.js draws: what came, what was expected one step
 * earlier, and what is expected after the last sample.
 */
record ForecastChart(String title, Line actual, Line forecast, Line upper) {
  /** The samples of a whole report, which keeps it to a few megabytes. */
  private static final int SAMPLES = 100_000;

  private static final int FEWEST_SAMPLES = 24;
  private static final int MOST_SAMPLES = 288;

  /** Floats, for their shorter text. */
  record Line(List<Long> times, List<Float> values) {}

  static ForecastChart of(String title, Track track, int chartsInReport) {
    int count = Math.max(FEWEST_SAMPLES, Math.min(MOST_SAMPLES, SAMPLES / chartsInReport));
    Series shown = track.series().last(count);
    List<Forecast> forecasts =
        Stream.concat(
                track.forecasts(count).filter(one -> one.step() == 1),
                track.forecasts(1).filter(one -> one.step() > 1))
            .toList();
    List<Long> times = forecasts.stream().map(Forecast::epochSecond).toList();
    return new ForecastChart(
        title,
        new Line(
            shown.times().boxed().toList(),
            IntStream.range(0, shown.size()).mapToObj(i -> (float) shown.value(i)).toList()),
        new Line(times, forecasts.stream().map(one -> (float) one.value()).toList()),
        new Line(times, forecasts.stream().map(one -> (float) one.upper()).toList()));
  }
}
