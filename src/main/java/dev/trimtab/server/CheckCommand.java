package dev.trimtab.server;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Terminal;
import dev.trimtab.connectors.probes.ConnectorHealth;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code trimtab check}. */
@Command(name = "check", description = "Validate the settings, and try each connector read-only.")
public final class CheckCommand implements Callable<Integer> {
  @Option(names = "--settings", paramLabel = "FILE", description = "As for serve.")
  private Optional<Path> settings = Optional.empty();

  @Option(names = "--data", paramLabel = "DIR", description = "As for serve. Default: ~/.trimtab.")
  private Optional<Path> data = Optional.empty();

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() {
    ServerOptions options = new ServerOptions();
    options.settings = settings;
    options.data = data;
    Checkup checkup = Checkup.of(new ServerSettings(options));
    PrintWriter out = spec.commandLine().getOut();
    Terminal.printTable(
        List.of("Connector", "Cluster", "State", "Data age", "Detail"),
        checkup.connectors().stream().map(health -> row(health, checkup.secrets())).toList(),
        out);
    Terminal.printTable(
        List.of("Problems in the settings"),
        checkup.problems().stream().map(text -> List.of(checkup.secrets().hiddenIn(text))).toList(),
        out);
    long down = checkup.connectors().stream().filter(health -> !health.healthy()).count();
    out.println(
        "Problems in the settings: %s. Connectors that failed: %s of %s."
            .formatted(checkup.problems().size(), down, checkup.connectors().size()));
    if (!checkup.problems().isEmpty()) {
      return Exit.BAD_INPUT.code();
    }
    return (down > 0 ? Exit.UNREACHABLE : Exit.DONE).code();
  }

  private static List<String> row(ConnectorHealth health, Secrets secrets) {
    return List.of(
        health.connector(),
        health.cluster().orElse("-"),
        health.healthy() ? "ok" : "FAILED",
        health.dataAgeSeconds().map(seconds -> seconds + " s").orElse("-"),
        secrets.hiddenIn(health.detail()).replaceAll("\\s+", " "));
  }
}
