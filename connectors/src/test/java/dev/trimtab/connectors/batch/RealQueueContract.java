package dev.trimtab.connectors.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a batch system does besides, if it really runs commands on this machine. */
public abstract class RealQueueContract extends BatchQueueContract {
  @Override
  protected List<String> command(int seconds, int exitCode) {
    return List.of("sh", "-c", "sleep %d; exit %d".formatted(seconds, exitCode));
  }

  @Override
  protected Instant now() {
    return Instant.now();
  }

  @Override
  protected void letTimePass() {
    LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
  }

  @Test
  protected void aProgramGetsItsWordsUnchangedAndNoneOfTheServersVariables(@TempDir Path folder)
      throws IOException {
    List<String> words =
        List.of(
            "",
            "a b",
            "it's \"so\"",
            "$HOME `id` $(id)",
            "; true & * ~ !",
            "\\x41\\",
            "é 木 🙂",
            "one\r\n#SBATCH --hold\ntwo",
            "{{PWD}} <LOG_DIR> <CPS> <ADD_OPENS> %j",
            "--help");
    String script = "cd \"$0\"; printf '%s\\0' \"$@\" >words; env >variables";
    List<String> command = new ArrayList<>(List.of("sh", "-c", script, folder.toString()));
    command.addAll(words);

    inState(start(submission(command, Optional.empty())), BatchJob.State.SUCCEEDED);

    assertThat(Files.readString(folder.resolve("words")))
        .isEqualTo(String.join("\0", words) + "\0");
    assertThat(System.getenv()).containsKey(aVariableOfTheServer());
    assertThat(folder.resolve("variables"))
        .content()
        .containsPattern("(?m)^HOME=/")
        .doesNotContain(aVariableOfTheServer());
  }

  @Test
  protected void aJobThatNoNodeCanHoldIsRefused() {
    Submission huge =
        new Submission(
            UUID.randomUUID().toString(),
            "tiles",
            command(0, 0),
            1,
            1 << 30,
            Duration.ofMinutes(1),
            Optional.empty(),
            Optional.empty());

    assertThatThrownBy(() -> start(huge))
        .isInstanceOf(BatchRefusal.class)
        .hasMessageMatching(".* refused to take the job .*Requested .*");
  }

  /** One that the tests have, and the batch system's daemons do not. */
  protected abstract String aVariableOfTheServer();
}
