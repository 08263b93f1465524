package dev.trimtab.server;

import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code trimtab demo}. It names no Spring class, as every command is loaded at each start. */
@Command(name = "demo", description = "Run the server on a simulated cluster, with plans waiting.")
public final class DemoCommand implements Callable<Integer> {
  @Mixin private final ServerOptions options = new ServerOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--usage",
      paramLabel = "FILE",
      description = "Put this trace behind the cluster.")
  private Optional<Path> usage = Optional.empty();

  @Option(
      names = "--requests",
      paramLabel = "FILE",
      description = "What the trace's series request at first.")
  private Optional<Path> requests = Optional.empty();

  @Option(
      names = "--unattended",
      description = "Approve as `approver`, print what was saved, and exit.")
  private boolean unattended;

  @Option(
      names = "--follow",
      description = "Ask for a standing approval, and follow the load every five minutes.")
  private boolean follow;

  @Option(
      names = "--observations",
      description = "Calibrate generated spectra, and resize the workers ahead of the load.")
  private boolean observations;

  @Option(
      names = "--placement",
      description = "Rebalance the cluster's pods, and deploy an example application.")
  private boolean placement;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (requests.isPresent() && usage.isEmpty()) {
      throw new BadInputException("--requests goes with --usage.");
    }
    if (follow && unattended) {
      throw new BadInputException("--follow never ends, so it does not go with --unattended.");
    }
    if (observations && (follow || usage.isPresent() || options.data.isPresent())) {
      throw new BadInputException(
          "--observations makes its own load and data, so it does not go with --follow, --usage or"
              + " --data.");
    }
    if (placement && (follow || observations)) {
      throw new BadInputException("--placement does not go with --follow or --observations.");
    }
    ServerSettings settings = new ServerSettings(options);
    settings.preset("demo.yml");
    if (follow) {
      settings.preset("demo-follow.yml");
    }
    if (observations) {
      settings.preset("demo-observations.yml");
    }
    usage.ifPresent(file -> settings.path("trimtab.clusters.demo.usage", file));
    requests.ifPresent(file -> settings.path("trimtab.clusters.demo.requests", file));
    if (options.data.isEmpty()) {
      settings.temporaryDataFolder();
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println("Starting Trimtab on a simulated cluster named demo...");
    try (Server server = Server.start(settings)) {
      if (observations) {
        return new DemoObservatory(server, out).run(unattended) ? ExitCode.OK : ExitCode.SOFTWARE;
      }
      if (placement) {
        return new DemoPlacement(server, out).run(unattended) ? ExitCode.OK : ExitCode.SOFTWARE;
      }
      if (usage.isEmpty() && !follow) {
        return new DemoCloud(server, out).run(unattended) ? ExitCode.OK : ExitCode.SOFTWARE;
      }
      Demo demo = new Demo(server, out);
      demo.prepare(usage.isEmpty());
      if (unattended) {
        return demo.runUnattended() ? ExitCode.OK : ExitCode.SOFTWARE;
      }
      demo.runUntilStopped(follow);
      return ExitCode.OK;
    }
  }
}
