package dev.trimtab.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that say which server to call, and as whom. */
final class Connection {
  private static final int LONGEST_TIMEOUT_SECONDS = 3600;
  private static final int LARGEST_PASSWORD_FILE = 65_536;

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "Default: TRIMTAB_URL, or http://127.0.0.1:8080.")
  private String url = environment("TRIMTAB_URL").orElse("http://127.0.0.1:8080");

  @Option(names = "--user", paramLabel = "NAME", description = "Default: TRIMTAB_USER.")
  private Optional<String> user = Optional.empty();

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description =
          "The password, or user=password lines. Default: TRIMTAB_PASSWORD, the file in"
              + " TRIMTAB_PASSWORD_FILE, or a prompt.")
  private Optional<Path> passwordFile = Optional.empty();

  @Option(
      names = "--allow-plain-http",
      description = "Send the password unencrypted, even to another machine.")
  private boolean allowPlainHttp;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for each answer. Default: ${DEFAULT-VALUE}.")
  private int timeout = 30;

  /** Known only so that no "unknown option" repeats the password into a log. */
  @Option(names = "--password", hidden = true, arity = "0..1")
  private Optional<String> passwordArgument = Optional.empty();

  /** The password is asked for and sent only once a Trimtab has answered. */
  Session open() {
    return Session.open(wire(), user(), this::password);
  }

  Wire wire() {
    if (passwordArgument.isPresent()) {
      throw new Failure(
          Exit.BAD_INPUT,
          "Other users can read arguments. Set TRIMTAB_PASSWORD, or use --password-file.");
    }
    if (timeout < 1 || timeout > LONGEST_TIMEOUT_SECONDS) {
      throw new Failure(
          Exit.BAD_INPUT, "--timeout must be from 1 to " + LONGEST_TIMEOUT_SECONDS + " seconds.");
    }
    return new Wire(Address.parse(url, allowPlainHttp), Duration.ofSeconds(timeout));
  }

  String user() {
    return user.or(() -> environment("TRIMTAB_USER"))
        .orElseThrow(() -> new Failure(Exit.BAD_INPUT, "Name a user with --user or TRIMTAB_USER."));
  }

  /** Files that no output may replace. */
  List<Path> inputs() {
    return passwordFile.or(Connection::fileFromEnvironment).stream().toList();
  }

  String password() {
    String name = user();
    return passwordFile
        .map(file -> read(file, name))
        .or(() -> environment("TRIMTAB_PASSWORD"))
        .or(() -> fileFromEnvironment().map(file -> read(file, name)))
        .or(() -> prompt(name))
        .orElseThrow(
            () ->
                new Failure(
                    Exit.BAD_INPUT,
                    "There is no password for %s. Set TRIMTAB_PASSWORD, or use --password-file."
                        .formatted(name)));
  }

  private static String read(Path file, String name) {
    List<String> lines;
    try (var bytes = Files.newInputStream(file)) {
      lines =
          new String(bytes.readNBytes(LARGEST_PASSWORD_FILE), UTF_8)
              .replace("\uFEFF", "")
              .lines()
              .filter(line -> !line.isBlank())
              .toList();
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
    String prefix = name + "=";
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .findFirst()
        .or(() -> lines.size() == 1 ? Optional.of(lines.get(0)) : Optional.empty())
        .orElseThrow(
            () ->
                new BadInputException(
                    file, "it must hold just the password, or a line " + prefix + "PASSWORD."));
  }

  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal, on Java 17 and 21.
  private static Optional<String> prompt(String name) {
    Console console = System.console();
    return Optional.ofNullable(console)
        .map(terminal -> terminal.readPassword("Password for %s: ", name))
        .map(String::new)
        .filter(typed -> !typed.isEmpty());
  }

  private static Optional<Path> fileFromEnvironment() {
    return environment("TRIMTAB_PASSWORD_FILE").map(Path::of);
  }

  private static Optional<String> environment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
