package dev.trimtab.cli;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.trace.TraceReplay;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.TraceFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code trimtab forecast}: the planners' models, on any trace. */
@Command(
    name = "forecast",
    description = "Forecasts each numeric column of a trace, and says how well that has worked.",
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ForecastCommand implements Runnable {
  private static final int MOST_STEPS = 288;

  /** Each takes 16 bytes until it is written. */
  private static final long MOST_FORECASTS = 100_000_000;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "TRACE",
      description = "CSV, or .csv.gz: a name, a time, then any numeric columns.")
  private Path file;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private Model model = Model.AUTO;

  @Option(
      names = "--steps",
      paramLabel = "K",
      description = "How many periods ahead. Default: ${DEFAULT-VALUE}.")
  private int steps = 2;

  @Option(names = "--replay", description = "Forecast from every sample, with the future hidden.")
  private boolean replay;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "A replay's first origin. Default: the first sample.")
  private @Nullable String from;

  @Option(
      names = "--metadata",
      paramLabel = "FILE",
      description = "CSV of series and any keys, by which grouped-emd-lstm places new work.")
  private @Nullable Path metadataFile;

  @Option(names = "--out", paramLabel = "FILE", description = "Write CSV, or JSON to a .json file.")
  private @Nullable Path out;

  @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page with charts.")
  private @Nullable Path report;

  @Override
  public void run() {
    checkOptions();
    Instant first = from == null ? Instant.EPOCH : TraceFile.time("--from", from);
    try (var outputs = new Outputs(Outputs.given(file, metadataFile))) {
      Outputs.given(out, report).forEach(outputs::claim);
      TraceFile trace = Progress.during("Reading", progress -> TraceFile.read(file, progress));
      if (replay) {
        checkReplay(trace, first);
      }
      var job =
          new ForecastJob(
              trace,
              Metadata.of(new TreeSet<>(trace.series().keySet()), metadataFile),
              TraceReplay.of(model, steps),
              replay ? Optional.of(first) : Optional.empty());
      var view = new ForecastView(job, job.run());
      Findings findings = view.findings();
      if (out != null) {
        outputs.draft(out, ForecastView.table(), view.rows());
      }
      if (report != null) {
        outputs.draft(report, html -> Report.write(findings, view.charts(), html));
      }
      outputs.publish();
      Terminal.printTables(findings, !replay, spec.commandLine().getOut());
    }
  }

  private void checkOptions() {
    if (steps < 1 || steps > MOST_STEPS) {
      throw new BadInputException(
          "--steps must be from 1 to " + MOST_STEPS + ", not " + steps + ".");
    }
    if (from != null && !replay) {
      throw new BadInputException("--from says where a replay begins. Add --replay.");
    }
  }

  private void checkReplay(TraceFile trace, Instant first) {
    long origins =
        trace.series().values().stream()
            .flatMap(List::stream)
            .mapToLong(series -> series.since(first.getEpochSecond()).size())
            .sum();
    if (origins == 0 && from != null) {
      throw new BadInputException(
          file, "it has no sample from " + first + " on. Give an earlier --from.");
    }
    if (origins * steps > MOST_FORECASTS) {
      throw new BadInputException(
          "a replay may make %s forecasts, and this one would make %s. Give a later --from or fewer --steps."
              .formatted(MOST_FORECASTS, origins * steps));
    }
  }
}
