package dev.trimtab.cli;

import dev.trimtab.algorithms.dispatch.Waits;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.JobLog;
import dev.trimtab.algorithms.plan.Chart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How waits ran over a log's time, under each method. */
final class DispatchCharts {
  private static final int SPANS = 100;
  private static final double HOUR = 3600;

  private final List<Finished> log;
  private final List<Schedule> schedules;
  private final long first;
  private final long step;
  private final List<Long> times;

  DispatchCharts(JobLog log, List<Schedule> schedules) {
    this.log = log.jobs();
    this.schedules = schedules;
    this.first = submit(0);
    long length = submit(this.log.size() - 1) - first;
    this.step = length / SPANS + 1;
    long start = log.zero().orElse(Instant.EPOCH).getEpochSecond() + first;
    this.times =
        IntStream.rangeClosed(0, (int) (length / step)).mapToObj(i -> start + i * step).toList();
  }

  List<Chart> charts() {
    return List.of(
        byArrival("Mean wait, by time of arrival", "h", waits -> waits.meanSeconds() / HOUR),
        byArrival("Mean slowdown, by time of arrival", "", Waits::meanSlowdown),
        byArrival("Longest wait, by time of arrival", "h", waits -> waits.longestSeconds() / HOUR));
  }

  private Chart byArrival(String title, String unit, ToDoubleFunction<Waits> figure) {
    Function<Waits, @Nullable Number> valueOrGap =
        waits -> waits.jobs() == 0 ? null : (float) figure.applyAsDouble(waits);
    List<Chart.Line> lines = new ArrayList<>();
    for (Schedule schedule : schedules) {
      Waits[] spans = schedule.waitsBy(times.size(), job -> (int) ((submit(job) - first) / step));
      List<@Nullable Number> values = Arrays.stream(spans).map(valueOrGap).toList();
      lines.add(new Chart.Points(schedule.label(), "line", lines.size(), times, values));
    }
    return new Chart(title, unit, lines);
  }

  private long submit(int job) {
    return log.get(job).job().submit();
  }
}
