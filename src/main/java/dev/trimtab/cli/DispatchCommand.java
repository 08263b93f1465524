package dev.trimtab.cli;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.DispatchReplay;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.SwfFile;
import dev.trimtab.connectors.tables.TableWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code trimtab dispatch}: the server's dispatcher, on a log. */
@Command(
    name = "dispatch",
    description = "Replays a log of batch jobs, and compares their waits with EASY backfilling.",
    customSynopsis = "trimtab dispatch JOBS --replay [OPTIONS]",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DispatchCommand implements Callable<Integer> {
  private static final TableWriter<Ran> TABLE =
      new TableWriter<Ran>().text("job", ran -> ran.job().id()).whole("start", Ran::start);

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "JOBS", description = "Standard Workload Format: .swf, or .swf.gz.")
  private Path jobs;

  @Option(names = "--replay", description = "Run the log's jobs again, with the future hidden.")
  private boolean replay;

  @Option(names = "--method", paramLabel = "NAME", description = "${COMPLETION-CANDIDATES}.")
  private DispatchMethod method = DispatchMethod.DEFAULT;

  @Option(
      names = "--processors",
      paramLabel = "N",
      description = "The machine's size, in place of the log's MaxProcs.")
  private @Nullable Integer processors;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() {
    if (!replay) {
      throw new BadInputException(
          "a log's jobs have already run. Add --replay to run them again, or queue a new job on a"
              + " server with: trimtab start dispatch-job");
    }
    if (processors != null && processors < 1) {
      throw new BadInputException("--processors must be 1 or more, not " + processors + ".");
    }
    try (Outputs outputs = output.claim(List.of(jobs))) {
      SwfFile file = read();
      List<Finished> log = file.log().jobs();
      int machine = file.log().processors().orElseThrow();
      var easy =
          CompletableFuture.supplyAsync(
              () -> DispatchReplay.run(log, machine, DispatchMethod.EASY, share -> {}));
      List<Ran> runs =
          method == DispatchMethod.EASY
              ? Progress.meanwhile("Replaying", easy::join)
              : Progress.during(
                  "Replaying", progress -> DispatchReplay.run(log, machine, method, progress));
      var view = new DispatchView(file, method, runs, easy.join());
      output.publish(outputs, (drafts, out) -> drafts.draft(out, TABLE, runs), view::writeReport);
      PrintWriter terminal = spec.commandLine().getOut();
      view.print(output.all, terminal);
      output.pointTo("list of starts", terminal);
      return Exit.DONE.code();
    }
  }

  private SwfFile read() {
    OptionalInt given = processors == null ? OptionalInt.empty() : OptionalInt.of(processors);
    SwfFile file = Progress.during("Reading", progress -> SwfFile.open(jobs, given, progress));
    if (file.log().jobs().isEmpty()) {
      throw new BadInputException(jobs, "it has no jobs. Give a log with a line for each job.");
    }
    if (file.log().processors().isEmpty()) {
      throw new BadInputException(
          jobs,
          "it does not say how large the machine is. Add --processors N, or a line such as"
              + " \"; MaxProcs: 128\".");
    }
    return file;
  }
}
