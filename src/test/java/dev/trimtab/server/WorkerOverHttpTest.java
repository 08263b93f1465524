package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.delegates.engine.worker.Calibrating;
import dev.trimtab.delegates.engine.worker.RemoteQueue;
import dev.trimtab.delegates.engine.worker.Task;
import dev.trimtab.delegates.engine.worker.TaskQueue;
import dev.trimtab.delegates.engine.worker.TaskQueue.LockLost;
import dev.trimtab.delegates.engine.worker.Work;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the worker loop takes for granted of the engine's locks, and the command's refusals. */
@ExtendWith(RunningServer.class)
@Timeout(90)
class WorkerOverHttpTest {
  private static final Duration LONG = Duration.ofMinutes(5);
  private static final Duration BRIEF = Duration.ofMillis(1);

  private final Path raw = RunningServer.data().resolve("raw");
  private final Path out = RunningServer.data().resolve("calibrated");

  @Test
  void aWatchedFileIsPublishedOnceThoughItsLockChangesHands() throws Exception {
    Files.createDirectories(out);
    new GeneratedObservation(3)
        .write(Files.createDirectories(raw.resolve("incoming")).resolve("watched.fits"));
    Work work =
        new Calibrating(
            new CalibrationJob(Map.of("raw", raw, "calibrated", out)), Optional.empty());
    TaskQueue first = queue("first");
    TaskQueue second = queue("second");

    Task task = take(first, BRIEF);
    Thread.sleep(5);
    first.hold(task, LONG);
    assertThat(second.take(LONG)).as("a lock that ran out and was renewed").isEmpty();
    first.fail(task, "Full.", 2, Duration.ZERO);
    assertThat(take(first, LONG).triesLeft()).isEqualTo(2);

    Map<String, String> late = work.perform(task);
    first.hold(task, BRIEF);
    assertThat(take(second, LONG).id()).isEqualTo(task.id());
    assertThatThrownBy(() -> first.hold(task, BRIEF)).isInstanceOf(LockLost.class);
    assertThatThrownBy(() -> first.complete(task, late)).isInstanceOf(LockLost.class);
    second.complete(task, work.perform(task));
    assertThatThrownBy(() -> second.hold(task, LONG)).isInstanceOf(LockLost.class);

    Client.Reply run = as("operator").get("/api/runs/" + task.run() + "?wait=60&until=ended");
    assertThat(run.get("reason")).startsWith("Published calibrated/incoming/watched.");
    assertThat(out.resolve("incoming").toFile().list())
        .containsExactlyInAnyOrder("watched.calibrated.fits", "watched.calibrated.fits.svg");
  }

  @Test
  void theCommandRefusesAMissingMountAndAnotherRole() throws IOException {
    Files.createDirectories(raw);
    worker("worker", "raw=" + raw).failed(2, "calibrated, raw");
    worker("worker", "raw=" + raw.resolve("nowhere")).failed(2, "Mount it");
    worker("pipeline", "raw=" + raw).failed(5, "group 'workers'");
  }

  private static Ran worker(String user, String folder) {
    return Ran.trimtab(
        "worker",
        "--server=" + RunningServer.address(),
        "--user=" + user,
        "--password-file=" + RunningServer.data().resolve("initial-passwords"),
        "--folder=" + folder);
  }

  private static Task take(TaskQueue queue, Duration lock) throws InterruptedException {
    Optional<Task> task = queue.take(lock);
    while (task.isEmpty()) {
      Thread.sleep(20);
      task = queue.take(lock);
    }
    return task.get();
  }

  private static TaskQueue queue(String id) {
    byte[] login = as("worker").login().orElseThrow().getBytes(UTF_8);
    String header = "Basic " + Base64.getEncoder().encodeToString(login);
    return new RemoteQueue(RunningServer.address(), Duration.ofSeconds(30), () -> header, id);
  }
}
