package dev.trimtab.cli;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.trace.TraceReplay;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.TraceFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What {@code forecast} was asked to do. Each column gets a model of its own.
 *
 * @param from a replay's first origin; empty to forecast from the end
 */
record ForecastJob(
    TraceFile trace,
    Map<String, Map<String, String>> metadata,
    TraceReplay replay,
    Optional<Instant> from) {
  /** The names are those of the result's tracks. */
  record Column(
      String heading, List<String> names, TraceReplay.Result result, List<Skip> skipped) {}

  List<Column> run() {
    return IntStream.range(0, trace.columns().size()).mapToObj(this::run).toList();
  }

  /** Names a series' column for people. */
  String label(String series, String heading) {
    return trace.columns().size() == 1 ? series : series + " " + heading;
  }

  private Column run(int column) {
    String heading = trace.columns().get(column);
    boolean hasPeriod =
        trace.series().values().stream().anyMatch(all -> all.get(column).size() > 1);
    List<String> names = new ArrayList<>();
    List<Skip> skipped = new ArrayList<>();
    trace
        .series()
        .forEach(
            (name, all) -> {
              Series values = all.get(column);
              if (hasPeriod && !values.isEmpty()) {
                names.add(name);
              }
              whySkipped(values, hasPeriod)
                  .ifPresent(why -> skipped.add(new Skip(label(name, heading), why)));
            });
    List<Load> loads = names.stream().map(name -> load(name, column)).toList();
    return new Column(heading, names, forecast(heading, loads), skipped);
  }

  private Optional<String> whySkipped(Series values, boolean hasPeriod) {
    if (values.isEmpty()) {
      return Optional.of("It has no value.");
    }
    if (!hasPeriod) {
      return Optional.of("No series has two samples, so the period is not known.");
    }
    return from.filter(time -> values.lastTime() < time.getEpochSecond())
        .map(time -> "Its samples end before " + time + ".");
  }

  /** The next column goes along, as a container's CPU tells something of its memory. */
  private Load load(String name, int column) {
    List<Series> all = trace.series().getOrDefault(name, List.of());
    return new Load(
        all.get(column),
        metadata.getOrDefault(name, Map.of()),
        all.size() == 1 ? List.of() : List.of(all.get((column + 1) % all.size())));
  }

  private TraceReplay.Result forecast(String heading, List<Load> loads) {
    if (loads.isEmpty()) {
      return new TraceReplay.Result(List.of(), true);
    }
    return Progress.during(
        "Forecasting " + Terminal.printable(heading),
        progress ->
            from.isPresent()
                ? replay.run(loads, from.get().getEpochSecond(), progress)
                : replay.runToEnd(loads, progress));
  }
}
