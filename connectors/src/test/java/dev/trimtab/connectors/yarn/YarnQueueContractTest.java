package dev.trimtab.connectors.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.RealQueueContract;
import dev.trimtab.connectors.batch.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract on real YARN, and what only YARN can show. */
@Tag("server")
class YarnQueueContractTest extends RealQueueContract {
  private final YarnQueue queue = new YarnQueue(RealYarn.settings());

  @Override
  protected BatchQueue queue() {
    return queue;
  }

  @Override
  protected String unknownId() {
    return "application_1700000000000_0001";
  }

  @Override
  protected String aVariableOfTheServer() {
    return "TRIMTAB_YARN_URL";
  }

  @Test
  void aJobEndsAtItsTimeLimitAndOneForAnUnknownQueueFailsWithTheCause() {
    Submission slow = inQueue("night", command(600, 0));
    String late = start(slow);
    String lost = start(inQueue("nowhere", command(0, 0)));

    BatchJob job = inState(late, State.FAILED);

    assertThat(job.detail()).isEqualTo("It reached its time limit.");
    assertThat(job.key()).contains(slow.key());
    assertThat(job.job().user()).isEqualTo(RealYarn.settings().user());
    assertThat(inState(lost, State.FAILED).detail()).endsWith("unknown queue: nowhere");
    assertThat(queue.probe().detail()).matches("Hadoop 3.* is active at http://127.0.0.1:\\d+\\.");
  }

  @Test
  void aReservedIdIsUnseenAndAwaitsItsLaunch() {
    String id = queue.reserve(inQueue("default", command(0, 0)));

    assertThat(queue.follow(List.of(id))).isEmpty();
    assertThat(queue.awaitsLaunch(id)).isTrue();
    assertThat(queue.awaitsLaunch(unknownId())).isFalse();
  }

  @Test
  void aCancelledJobLeavesNoProcessBehind(@TempDir Path folder) throws IOException {
    Path pid = folder.resolve("pid");
    List<String> command = List.of("sh", "-c", "sleep 600 & echo $! >\"$0\"; wait", pid.toString());
    String id = start(submission(command, Optional.empty()));
    await(() -> pid.toFile().length(), length -> length > 0);
    ProcessHandle child =
        ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

    queue.cancel(id);

    await(() -> child.info().command(), Optional::isEmpty);
  }

  private static Submission inQueue(String name, List<String> command) {
    return new Submission(
        "Job-" + UUID.randomUUID(),
        "tiles",
        command,
        1,
        128,
        Duration.ofSeconds(1),
        Optional.of(name),
        Optional.empty());
  }
}
