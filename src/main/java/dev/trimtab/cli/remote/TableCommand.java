package dev.trimtab.cli.remote;

import dev.trimtab.cli.Outputs;
import dev.trimtab.connectors.tables.TableWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** A command that prints rows for people, and can write them for programs. */
abstract class TableCommand<T> extends RemoteCommand {
  @Option(names = "--out", paramLabel = "FILE", description = "Write CSV, or JSON to a .json file.")
  private Optional<Path> file = Optional.empty();

  /** Prints what the server says, and returns the rows. */
  abstract List<T> show(Session server);

  abstract TableWriter<T> columns();

  @Override
  public final void run() {
    try (Outputs outputs = new Outputs(connection.inputs())) {
      file.ifPresent(outputs::claim);
      List<T> rows = show(connection.open());
      file.ifPresent(path -> outputs.draft(path, columns(), rows));
      outputs.publish();
    }
  }

  static String inSeconds(String time) {
    return Instant.parse(time).truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
