package dev.trimtab.cli;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.trace.Track;
import dev.trimtab.algorithms.forecast.trace.Track.Forecast;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.cli.ForecastJob.Column;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.TableWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Forecasts, as programs and as people read them. */
final class ForecastView {
  private static final List<String> SCORE_HEADINGS = List.of("Error", "r", "Covered");
  private static final List<String> PREFIXES = List.of("", "", "M", "G", "T", "P");
  private static final MathContext DIGITS_FOR_PEOPLE = new MathContext(4);

  /** One series' column. */
  record Line(String series, String column, Track track) {}

  record Row(Line line, Forecast forecast) {}

  private final ForecastJob job;
  private final List<Column> columns;
  private final List<Line> lines;

  ForecastView(ForecastJob job, List<Column> columns) {
    this.job = job;
    this.columns = columns;
    lines =
        columns.stream()
            .flatMap(ForecastView::lines)
            .filter(line -> line.track().origins() > 0)
            .sorted(Comparator.comparing(Line::series))
            .toList();
  }

  static TableWriter<Row> table() {
    return new TableWriter<Row>()
        .text("series", row -> row.line().series())
        .text("timestamp", row -> Instant.ofEpochSecond(row.forecast().epochSecond()).toString())
        .text("column", row -> row.line().column())
        .number("step", row -> BigDecimal.valueOf(row.forecast().step()))
        .number("forecast", row -> BigDecimal.valueOf(row.forecast().value()))
        .number("upper_95", row -> BigDecimal.valueOf(row.forecast().upper()));
  }

  /** Made as they are written, since a replay has millions. */
  Iterable<Row> rows() {
    int origins = job.from().isPresent() ? Integer.MAX_VALUE : 1;
    return () ->
        lines.stream()
            .flatMap(line -> line.track().forecasts(origins).map(one -> new Row(line, one)))
            .iterator();
  }

  Map<String, List<Chart>> charts() {
    Map<String, List<Chart>> charts = new HashMap<>();
    for (Line line : lines) {
      charts.put(label(line), ForecastChart.of(line.column(), line.track(), lines.size()));
    }
    return charts;
  }

  Findings findings() {
    int steps = job.replay().steps();
    List<String> headings = new ArrayList<>(List.of("Series", "Last", "Next"));
    if (steps > 1) {
      headings.add("In " + steps);
    }
    headings.add("95% under");
    headings.addAll(SCORE_HEADINGS);
    return new Findings(
        job.from().isPresent() ? "Forecast replay" : "Forecast",
        summary(),
        Optional.of(
            new Grid(
                Stream.concat(Stream.of("Backtest", "Compared"), SCORE_HEADINGS.stream()).toList(),
                columns.stream().map(ForecastView::row).toList())),
        new Grid(headings, lines.stream().map(this::row).toList()),
        columns.stream().flatMap(column -> column.skipped().stream()).toList(),
        List.of());
  }

  private List<String> summary() {
    List<String> summary = new ArrayList<>();
    summary.add(
        "Forecast %s of %s series with %s, up to step %s, from %s."
            .formatted(
                lines.stream().map(Line::series).distinct().count(),
                job.trace().series().size(),
                job.replay().model(),
                job.replay().steps(),
                job.from().isEmpty() ? "each one's last sample" : "every sample of the replay"));
    summary.add("Error is the mean absolute error on unseen samples, where the last value's is 1.");
    summary.add("r is Pearson's correlation of forecast and sample.");
    summary.add("Covered is the share of those samples at or under the 95% quantile.");
    columns.stream()
        .filter(column -> !column.result().learnt())
        .map(
            column ->
                column.heading()
                    + " gave the model nothing to learn, so it repeats the last value.")
        .forEach(summary::add);
    if (!job.trace().leftOut().isEmpty()) {
      summary.add(
          "Left out, as they hold no amounts of 0 or more: "
              + String.join(", ", job.trace().leftOut())
              + ".");
    }
    return summary;
  }

  private Grid.Row row(Line line) {
    Series series = line.track().series();
    List<Forecast> ahead = line.track().forecasts(1).toList();
    Forecast furthest = ahead.get(ahead.size() - 1);
    List<Entry> entries = new ArrayList<>();
    entries.add(Entry.of(label(line)));
    entries.add(amount(series.value(series.size() - 1)));
    Stream.of(ahead.get(0), furthest).distinct().forEach(one -> entries.add(amount(one.value())));
    entries.add(amount(furthest.upper()));
    entries.addAll(scores(Backtest.of(List.of(line.track().score()))));
    return new Grid.Row(
        entries, "Its last sample is of " + Instant.ofEpochSecond(series.lastTime()) + ".");
  }

  private static Grid.Row row(Column column) {
    Backtest backtest = column.result().backtest();
    List<Entry> entries = new ArrayList<>();
    entries.add(Entry.of(column.heading()));
    entries.add(Entry.of(backtest.forecasts(), 0, ""));
    entries.addAll(scores(backtest));
    return new Grid.Row(entries, "");
  }

  private static List<Entry> scores(Backtest backtest) {
    return backtest.forecasts() == 0
        ? List.of(Entry.UNKNOWN, Entry.UNKNOWN, Entry.UNKNOWN)
        : List.of(
            Entry.of(backtest.error(), 3, ""),
            Entry.of(backtest.pearson(), 2, ""),
            Entry.of(100 * backtest.coverage(), 1, "%"));
  }

  /** Four digits, and a prefix for large amounts: 1323456789 is 1.323G. */
  private static Entry amount(double value) {
    BigDecimal rounded = new BigDecimal(value, DIGITS_FOR_PEOPLE).setScale(6, RoundingMode.HALF_UP);
    int thousands =
        Math.min(PREFIXES.size() - 1, (rounded.toBigInteger().toString().length() - 1) / 3);
    String prefix = PREFIXES.get(thousands);
    BigDecimal shown = prefix.isEmpty() ? rounded : rounded.movePointLeft(3 * thousands);
    return new Entry(shown.stripTrailingZeros().toPlainString() + prefix, value);
  }

  private String label(Line line) {
    return job.label(line.series(), line.column());
  }

  private static Stream<Line> lines(Column column) {
    return IntStream.range(0, column.names().size())
        .mapToObj(
            i ->
                new Line(column.names().get(i), column.heading(), column.result().tracks().get(i)));
  }
}
