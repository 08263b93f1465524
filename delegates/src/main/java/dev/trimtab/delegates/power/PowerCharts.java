package dev.trimtab.delegates.power;

import static dev.trimtab.connectors.store.PowerReadings.PERIOD;
import static dev.trimtab.connectors.store.PowerReadings.periodOf;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.power.assess.Tolerance;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws hosts' stored watts, with the forecast and the limit. */
record PowerCharts(Metered cluster, Model model) {
  private static final long DAY = Duration.ofDays(1).toSeconds();
  private static final long BEFORE_A_PLAN = Duration.ofHours(6).toSeconds();
  private static final long AFTER_A_PLAN = Duration.ofHours(2).toSeconds();

  /** A line that breaks where a period has no value. */
  private static final class Stroke {
    private final List<Long> times = new ArrayList<>();
    private final List<@Nullable Number> values = new ArrayList<>();

    void add(long time, double watts) {
      long next = times.isEmpty() ? time : periodOf(times.get(times.size() - 1)) + PERIOD;
      if (next < periodOf(time)) {
        times.add(next);
        values.add(null);
      }
      times.add(time);
      values.add(Math.round(watts));
    }

    Chart.Line line(String label, int pen) {
      return new Chart.Points(label, "line", pen, times, values);
    }
  }

  Picture ofPlan(List<String> hosts, Instant observedAt) {
    long at = observedAt.getEpochSecond();
    return draw(hosts, at - BEFORE_A_PLAN, at, List.of(new Chart.Mark("Planned", at)));
  }

  Picture ofLastDay(String host) {
    long now = cluster.site().clock().instant().getEpochSecond();
    return draw(List.of(host), now - DAY, now, List.of());
  }

  private Picture draw(List<String> hosts, long from, long at, List<Chart.Mark> marks) {
    Instant now = cluster.site().clock().instant();
    Map<String, Trail> trails = cluster.trails().upTo(now);
    Forecaster forecaster = cluster.forecasters().of(model, trails, now);
    List<Chart> charts = new ArrayList<>();
    for (String host : hosts) {
      Series watts = trails.getOrDefault(host, Trail.NONE).watts().before(at + AFTER_A_PLAN);
      if (!watts.since(from).isEmpty()) {
        List<Chart.Line> lines =
            List.of(
                readings(watts.since(from)),
                forecasts(watts.before(at + 1), from, forecaster),
                Chart.level("Limit", 1, cluster.site().ratings().limitWatts(host)));
        charts.add(new Chart(host, "W", lines, marks));
      }
    }
    return charts.isEmpty()
        ? Picture.none("There are no readings from that time. Charts reach back eight days.")
        : new Picture(
            charts,
            "Each forecast looks 15 minutes ahead, by the model %s as it is trained now."
                .formatted(model));
  }

  private static Chart.Line readings(Series watts) {
    Stroke stroke = new Stroke();
    for (int i = 0; i < watts.size(); i++) {
      stroke.add(watts.time(i), watts.value(i));
    }
    return stroke.line("Watts", 0);
  }

  /** At each reading, what would have been forecast for the next. */
  private static Chart.Line forecasts(Series watts, long from, Forecaster forecaster) {
    Stroke stroke = new Stroke();
    watts
        .since(from)
        .times()
        .forEach(
            time ->
                Tolerance.of(watts.before(time + 1), forecaster)
                    .ifPresent(next -> stroke.add(time + PERIOD, next.forecastWatts())));
    return stroke.line("Forecast", 4);
  }
}
