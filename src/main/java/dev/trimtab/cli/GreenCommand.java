package dev.trimtab.cli;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.connectors.energy.SiteFile;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.TableWriter;
import dev.trimtab.connectors.tables.TraceFile;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code trimtab green}: the server's planner of epochs, on a job log. */
@Command(
    name = "green",
    description = "Plans jobs and a battery around sun, prices and carbon.",
    customSynopsis = "trimtab green JOBS --site FILE [OPTIONS]",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class GreenCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "JOBS", description = "A log in the Standard Workload Format, or .gz.")
  private Path jobs;

  @Option(
      names = "--site",
      paramLabel = "FILE",
      required = true,
      description = "YAML: the servers, the feeds and the battery.")
  private Path siteFile;

  @Option(
      names = "--goal",
      paramLabel = "NAME",
      description = "What to spend least of: ${COMPLETION-CANDIDATES}. The default is grid.")
  private Goal goal = Goal.GRID;

  @Option(names = "--method", paramLabel = "NAME", description = "${COMPLETION-CANDIDATES}.")
  private GreenMethod method = GreenMethod.DEFAULT;

  @Option(
      names = "--start",
      paramLabel = "TIME",
      description = "The time of the log's second 0, in place of its UnixStartTime.")
  private @Nullable String start;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "When the epoch begins. The default is the first job's arrival.")
  private @Nullable String at;

  @Option(
      names = "--battery-kwh",
      paramLabel = "KWH",
      description = "What the battery holds then. The default is 0.")
  private @Nullable Double batteryKwh;

  @Option(
      names = "--replay",
      description = "Run over the whole log, and plan each slot from what is known by then.")
  private boolean replay;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Leave later jobs and feeds out of the replay.")
  private @Nullable String until;

  @Mixin private OutputOptions output;

  @Option(
      names = "--battery-out",
      paramLabel = "FILE",
      description = "Write the battery's power in each slot: timestamp, charge_kw.")
  private @Nullable Path batteryOut;

  @Override
  public Integer call() {
    checkOptions();
    SiteFile site = SiteFile.read(siteFile);
    List<Path> inputs = Stream.concat(Stream.of(jobs, siteFile), site.files().stream()).toList();
    try (Outputs outputs = output.claim(inputs)) {
      Outputs.given(batteryOut).forEach(outputs::claim);
      // A plan names a job that is too wide for the site, but a replay could never start it.
      int widest = replay ? site.green().site().servers().processors() : Integer.MAX_VALUE;
      SiteLog log = SiteLog.read(jobs, site, time("--start", start), widest);

      GreenResult result = replay ? replay(log) : plan(log);
      var view = new GreenView(result, site.green().currency());
      publish(result.plan(), log.zero(), view, outputs);
      PrintWriter terminal = spec.commandLine().getOut();
      view.print(output.all, terminal);
      output.pointTo("list of starts", terminal);
      return (replay || result.plan().late().isEmpty() ? Exit.DONE : Exit.NO_FEASIBLE_PLAN).code();
    }
  }

  private void checkOptions() {
    if (replay && (at != null || batteryKwh != null)) {
      throw new BadInputException(
          "--at and --battery-kwh are for one epoch. Leave them out, or --replay.");
    }
    if (!replay && until != null) {
      throw new BadInputException("--until ends a replay. Add --replay, or leave it out.");
    }
  }

  private GreenResult plan(SiteLog log) {
    double level = batteryKwh == null ? 0 : batteryKwh;
    double capacity = log.site().battery().capacityKwh();
    if (!(level >= 0 && level <= capacity)) {
      throw new BadInputException(
          "--battery-kwh must be from 0 to the site's capacity-kwh, which is " + capacity + ".");
    }
    long now = time("--at", at).map(Instant::getEpochSecond).orElse(log.firstArrival());
    return new LogEpoch(log, now).plan(goal, method, level);
  }

  private GreenResult replay(SiteLog log) {
    long end = time("--until", until).map(Instant::getEpochSecond).orElse(Long.MAX_VALUE);
    if (end <= log.firstArrival()) {
      throw new BadInputException(
          "--until must be after the first job, at %s."
              .formatted(Instant.ofEpochSecond(log.firstArrival())));
    }
    return new LogReplay(log, end).run(goal, method);
  }

  private void publish(EpochPlan plan, long zero, GreenView view, Outputs outputs) {
    if (batteryOut != null) {
      var slots = plan.outlook().slots();
      var power =
          new TableWriter<Integer>()
              .text("timestamp", slot -> Instant.ofEpochSecond(slots.start(slot)).toString())
              .number(
                  "charge_kw",
                  slot ->
                      BigDecimal.valueOf(plan.balance().chargeKw()[slot])
                          .setScale(6, RoundingMode.HALF_EVEN));
      outputs.draft(batteryOut, power, IntStream.range(0, slots.count()).boxed().toList());
    }
    List<Booking> bookings = plan.timetable().bookings();
    var starts =
        new TableWriter<Booking>()
            .text("job", one -> one.job().id())
            .number("start", one -> BigDecimal.valueOf(one.start() - zero));
    if (bookings.stream().anyMatch(one -> one.job().scaling().isPresent())) {
      starts.number("processors", one -> BigDecimal.valueOf(one.processors()));
    }
    output.publish(
        outputs, (drafts, out) -> drafts.draft(out, starts, bookings), view::writeReport);
  }

  private static Optional<Instant> time(String option, @Nullable String text) {
    return Optional.ofNullable(text).map(given -> TraceFile.time(option, given));
  }
}
