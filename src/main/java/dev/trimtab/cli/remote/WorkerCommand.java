package dev.trimtab.cli.remote;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import dev.trimtab.connectors.load.LoadMeter;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.worker.Calibrating;
import dev.trimtab.delegates.engine.worker.Pace;
import dev.trimtab.delegates.engine.worker.RemoteQueue;
import dev.trimtab.delegates.engine.worker.TaskQueue.Denied;
import dev.trimtab.delegates.engine.worker.TaskQueue.Unreachable;
import dev.trimtab.delegates.engine.worker.Worker;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code trimtab worker}. */
@Command(name = "worker", description = "Calibrate a server's observations until stopped.")
public final class WorkerCommand extends RemoteCommand {
  private static final int LONGEST_NAME = 100;

  record Needs(List<String> folders) {}

  @Option(
      names = "--folder",
      paramLabel = "NAME=DIR",
      required = true,
      description = "Where this machine mounts one of the server's inputs or outputs. Give all.")
  private Map<String, Path> folders = new LinkedHashMap<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The observations in hand at once. Default: ${DEFAULT-VALUE}.")
  private int threads = 1;

  @Option(
      names = "--name",
      paramLabel = "TEXT",
      description = "Its name in locks and incidents. Default: HOSTNAME and the process id.")
  private String name =
      System.getenv().getOrDefault("HOSTNAME", "worker") + "-" + ProcessHandle.current().pid();

  @Override
  public void run() {
    checkOptions();
    Wire wire = connection.wire();
    String user = connection.user();
    String password = connection.password();
    URI server = URI.create(wire.address().url());
    try {
      checkFolders(awaitServer(wire, user, password).folders());
      try (LoadMeter meter = LoadMeter.reportingTo(server, user, password, name);
          Worker worker =
              new Worker(
                  name,
                  new Calibrating(new CalibrationJob(folders), Optional.of(meter)),
                  Pace.USUAL,
                  this::log)) {
        Runtime.getRuntime().addShutdownHook(new Thread(worker::close));
        worker.start(
            threads,
            id -> new RemoteQueue(server, wire.timeout(), () -> login(wire, user, password), id));
        log("The worker %s takes observations from %s.".formatted(name, server), null);
        worker.await();
      }
    } catch (Denied denied) {
      throw new Failure(Exit.NOT_ALLOWED, user + ": " + denied.getMessage());
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void checkOptions() {
    if (threads < 1 || threads > Worker.MOST_THREADS) {
      throw new Failure(Exit.BAD_INPUT, "--threads must be from 1 to " + Worker.MOST_THREADS + ".");
    }
    if (name.isBlank() || name.length() > LONGEST_NAME) {
      throw new Failure(Exit.BAD_INPUT, "--name must have 1 to " + LONGEST_NAME + " characters.");
    }
    for (Path folder : folders.values()) {
      if (!Files.isDirectory(folder)) {
        throw new BadInputException(folder, "it is no folder. Mount it, or correct --folder.");
      }
    }
  }

  private void checkFolders(List<String> needed) {
    if (needed.isEmpty()) {
      throw new Failure(Exit.BAD_INPUT, "The server has no folders under trimtab.observations.");
    }
    if (!folders.keySet().containsAll(needed)) {
      throw new Failure(
          Exit.BAD_INPUT,
          "Give --folder NAME=DIR for each of the server's folders: "
              + String.join(", ", needed)
              + ".");
    }
  }

  private Needs awaitServer(Wire wire, String user, String password) throws InterruptedException {
    for (boolean told = false; ; told = true) {
      try {
        return Session.open(wire, user, () -> password).get("/api/worker", Needs.class);
      } catch (Failure failure) {
        if (failure.exit() != Exit.UNREACHABLE) {
          throw failure;
        }
        if (!told) {
          log(failure.getMessage() + " Trying on.", null);
        }
        Thread.sleep(Pace.USUAL.idle().toMillis());
      }
    }
  }

  private static String login(Wire wire, String user, String password) {
    try {
      return Session.open(wire, user, () -> password).login();
    } catch (Failure failure) {
      throw new Unreachable(String.valueOf(failure.getMessage()));
    }
  }

  private void log(String line, @Nullable Throwable unexpected) {
    say(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line);
    if (unexpected != null) {
      unexpected.printStackTrace(out());
    }
  }
}
