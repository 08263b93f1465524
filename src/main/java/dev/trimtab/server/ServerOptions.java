package dev.trimtab.server;

import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The flags that {@code serve} and {@code demo} share. */
final class ServerOptions {
  @Option(
      names = "--port",
      description = "The port to listen on; 0 picks a free one. Default: 8080.")
  Optional<Integer> port = Optional.empty();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Where the database and the log go. Default: ~/.trimtab, and for the demo a folder that"
              + " is removed afterwards.")
  Optional<Path> data = Optional.empty();

  @Option(
      names = "--settings",
      paramLabel = "FILE",
      description = "YAML that overrides application.yml.")
  Optional<Path> settings = Optional.empty();
}
