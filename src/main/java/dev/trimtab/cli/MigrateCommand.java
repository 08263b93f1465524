package dev.trimtab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.power.planning.DrainPlanner;
import dev.trimtab.algorithms.power.planning.MigrationPlanner;
import dev.trimtab.algorithms.power.trace.Migration;
import dev.trimtab.algorithms.power.trace.TracePlanning;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.CloudFiles;
import dev.trimtab.connectors.tables.TableWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code trimtab migrate}: the server's planner of live migrations, on files. */
@Command(
    name = "migrate",
    description = "Plans VM migrations that keep hosts under their power limit.",
    customSynopsis = "trimtab migrate USAGE --hosts FILE --vms FILE [OPTIONS]",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class MigrateCommand implements Callable<Integer> {
  private static final TableWriter<Migration> TABLE =
      new TableWriter<Migration>()
          .text("timestamp", one -> one.time().toString())
          .text("vm", Migration::vm)
          .text("host", Migration::to);

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "USAGE",
      description = "CSV, or .csv.gz: series (a VM), timestamp, cpu_cores.")
  private Path usage;

  @Option(
      names = "--hosts",
      paramLabel = "FILE",
      required = true,
      description = "CSV: host, cpu, memory, idle_watts, peak_watts, limit_watts.")
  private Path hosts;

  @Option(
      names = "--vms",
      paramLabel = "FILE",
      required = true,
      description = "CSV: vm, cpu, memory, host.")
  private Path vms;

  @Option(
      names = "--replay",
      description = "Run over the whole trace, and compare with never migrating.")
  private boolean replay;

  @Option(names = "--method", paramLabel = "NAME", description = "${COMPLETION-CANDIDATES}.")
  private @Nullable VmMethod method;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "The forecast of watts: ${COMPLETION-CANDIDATES}.")
  private @Nullable Model model;

  @Option(
      names = "--drain",
      paramLabel = "HOST",
      description = "Empty this host, and move nothing else.")
  private @Nullable String drain;

  @Mixin private OutputOptions output;

  @Option(
      names = "--settings",
      paramLabel = "FILE",
      description = "YAML to lay over application.yml: limits and migration.")
  private @Nullable Path settingsFile;

  @Override
  public Integer call() {
    if (replay && drain != null) {
      throw new BadInputException("a drain is one plan, not a replay. Leave out --replay.");
    }
    try (Outputs outputs = output.claim(Outputs.given(usage, hosts, vms, settingsFile))) {
      var loading = CompletableFuture.supplyAsync(() -> Settings.load(settingsFile));
      CloudFiles files =
          Progress.during("Reading", progress -> CloudFiles.read(usage, hosts, vms, progress));
      Settings settings = loading.join();
      var choice =
          new Choice(
              requireNonNullElse(method, settings.migration().method()),
              requireNonNullElse(model, settings.migration().model()),
              settings.limits());
      return (replay ? replay(files, choice, outputs) : plan(files, choice, outputs)).code();
    }
  }

  /** The options, laid over the settings. */
  private record Choice(VmMethod method, Model model, LimitPolicy limits) {}

  private Exit plan(CloudFiles files, Choice choice, Outputs outputs) {
    Planner<Fleet, Berth> planner =
        drain == null
            ? new MigrationPlanner(choice.method.relief())
            : new DrainPlanner(known(drain, files), choice.method.hostChoice(), Optional.empty());
    var planning = new TracePlanning(planner, choice.model, choice.limits);
    var view =
        new PowerPlanView(
            files,
            choice.method,
            Optional.ofNullable(drain),
            choice.limits,
            Progress.meanwhile("Planning", () -> planning.plan(files.trace())));
    publish(view.migrations(), view::writeReport, outputs);
    view.print(output.all, terminal());
    if (!view.migrations().isEmpty()) {
      output.pointTo("plan", terminal());
    }
    return view.fallsShort() ? Exit.NO_FEASIBLE_PLAN : Exit.DONE;
  }

  private Exit replay(CloudFiles files, Choice choice, Outputs outputs) {
    TracePlanning planning = TracePlanning.forReplay(choice.method, choice.model, choice.limits);
    TracePlanning.Replayed replayed =
        Progress.during("Replaying", progress -> planning.replay(files.trace(), progress));
    List<Migration> migrations = replayed.migrating().migrations();
    var view =
        new PowerReplayView(files, choice.method.label(), replayed.migrating(), replayed.never());
    publish(migrations, view::writeReport, outputs);
    view.print(output.all, terminal());
    if (!migrations.isEmpty()) {
      output.pointTo("list of moves", terminal());
    }
    return Exit.DONE;
  }

  private void publish(List<Migration> rows, Outputs.Content report, Outputs outputs) {
    output.publish(outputs, (drafts, out) -> drafts.draft(out, TABLE, rows), report);
  }

  private String known(String host, CloudFiles files) {
    if (files.trace().inventory().hosts().stream().noneMatch(one -> one.name().equals(host))) {
      throw new Failure(
          Exit.BAD_INPUT,
          "--drain: %s has no host \"%s\". Spell it as that file does.".formatted(hosts, host));
    }
    return host;
  }

  private PrintWriter terminal() {
    return spec.commandLine().getOut();
  }
}
