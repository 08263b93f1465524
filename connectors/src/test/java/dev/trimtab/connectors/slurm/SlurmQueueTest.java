package dev.trimtab.connectors.slurm;

import static dev.trimtab.connectors.slurm.FakeSlurm.NOW;
import static dev.trimtab.connectors.slurm.FakeSlurm.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults and set-ups that the real server of the contract does not show. */
class SlurmQueueTest {
  private static final Submission JOB =
      new Submission(
          "k1",
          "map, tiles",
          List.of("render", "s3cret"),
          4,
          0,
          Duration.ofSeconds(61),
          Optional.of("short"),
          Optional.of("node2"));

  private FakeSlurm slurm;

  @BeforeEach
  void anEmptyCluster(@TempDir Path folder) throws IOException {
    slurm = new FakeSlurm(folder).prints("squeue", "").prints("scontrol", config("22.05"));
  }

  @Test
  void aJobIsSubmittedOnHoldWithItsCommandOffTheCommandLine() throws IOException {
    slurm.prints("sbatch", "Your quota is at 80%\n4711;hpc\n");

    assertThat(slurm.queue().reserve(JOB)).isEqualTo("4711");

    assertThat(slurm.calls().get(2).split(" "))
        .contains("--hold", "--job-name=map__tiles.trimtab-k1", "--time=2", "--account=maps")
        .contains("--partition=short", "--nodelist=node2", "--cpus-per-task=4", "--chdir=/out")
        .noneMatch(word -> word.contains("s3cret") || word.startsWith("--mem"));
  }

  @ParameterizedTest
  @CsvSource({
    "Invalid partition name specified, true",
    "Invalid account or account/partition combination specified, true",
    "Unable to contact slurm controller (connect failure), false",
    "Socket timed out on send/recv operation, false",
    "QOSMaxSubmitJobPerUserLimit, false"
  })
  void onlyALastingNoIsARefusal(String error, boolean lasting) throws IOException {
    SlurmQueue queue = slurm.fails("sbatch", "Batch job submission failed: " + error).queue();

    assertThatThrownBy(() -> queue.reserve(JOB))
        .isInstanceOf(lasting ? BatchRefusal.class : ClusterUnavailableException.class)
        .hasMessageContaining(error);
  }

  @Test
  void aChangeWithoutTheRightIsRefusedInSlurmsWords() throws IOException {
    slurm.fails("scontrol", "Invalid user id for job 5");
    slurm.fails("scancel", "Kill job error on job id 5: Access/permission denied");
    SlurmQueue queue = slurm.queue();

    assertThatThrownBy(() -> queue.startTimes().orElseThrow().setEarliestStart("5", NOW))
        .isInstanceOf(BatchRefusal.class)
        .hasMessageContaining("move the start of job 5 (Invalid user id for job 5)")
        .hasMessageContaining("AdminLevel");
    assertThatThrownBy(() -> queue.cancel("5")).isInstanceOf(BatchRefusal.class);
  }

  @Test
  void ownJobsAreFollowedInOneCallAndOnlyIdsReachAProgram() throws IOException {
    SlurmQueue queue = slurm.prints("squeue", recorded("24.11", "squeue")).queue();

    assertThat(queue.follow(List.of("2", "11", "--all"))).containsOnlyKeys("2", "11");
    queue.cancel("--user=root");
    assertThat(queue.startTimes().orElseThrow().setEarliestStart("1,2", NOW)).isFalse();

    assertThat(slurm.calls()).singleElement().asString().endsWith("--me --jobs=11,2");
  }

  @Test
  void aForgottenJobComesFromTheAccountsIfThereAreAny() throws IOException {
    slurm.fails("squeue", "slurm_load_jobs error: Invalid job id specified");
    slurm.prints("sacct", recorded("24.11", "sacct"));
    assertThat(slurm.queue().follow(List.of("11"))).isEmpty();
    assertThat(slurm.calls()).noneMatch(call -> call.startsWith("sacct"));

    SlurmQueue queue = slurm.prints("scontrol", config("24.11")).queue();

    assertThat(queue.follow(List.of("11")).get("11").exitCode()).hasValue(3);
    assertThat(queue.follow(List.of("2"))).isEmpty();
  }

  @Test
  void aJobIsNeverTakenForGoneBecauseAnAnswerFailed() throws IOException {
    SlurmQueue queue = slurm.prints("scontrol", config("24.11")).queue();

    slurm.fails("sacct", "Problem talking to the database: Connection refused");
    assertThatThrownBy(() -> queue.follow(List.of("1"))).hasMessageContaining("sacct failed");
    slurm.prints("squeue", recorded("24.11", "squeue").replace("TIMEOUT", "DOZING"));
    assertThatThrownBy(() -> queue.follow(List.of("1"))).hasMessageContaining("not understood");
  }

  @Test
  void withoutPowerSavingNoNodeIsSaidToSleep() throws IOException {
    String noTime = config("24.11").replace("86400 sec", "INFINITE");

    assertThat(powerWith(config("24.11").replace("/etc/slurm/suspend", "(null)"))).isEmpty();
    assertThat(powerWith(noTime)).isEmpty();
    assertThat(slurm.queue().probe().detail())
        .isEqualTo("Slurm 24.11.5, without power saving and with accounting.");
    assertThat(powerWith(noTime + "PartitionName=cloud\n   SuspendTime=600\n")).isPresent();
  }

  @Test
  void aNodeThatTheSiteKeepsAwakeOrThatIsDrainedIsNotPoweredDown() throws IOException {
    slurm.prints("sinfo", recorded("24.11", "sinfo"));
    String sparing = config("24.11").replaceFirst("(SuspendExcNodes *=).*", "$1 node[0-1]:1");
    BatchQueue.NodePower power = powerWith(sparing).orElseThrow();

    assertThatThrownBy(() -> power.sleep("node0")).hasMessageContaining("keeps node0 awake");
    assertThatThrownBy(() -> power.sleep("node[0-2]")).hasMessageContaining("has no node");
    power.sleep("node2");
    power.wake("node2");

    assertThat(slurm.calls()).noneMatch(call -> call.contains("update"));
  }

  @Test
  void aNodeThatIsStillPoweringDownIsNotSaidToWake() throws IOException {
    slurm.prints("sinfo", recorded("24.11", "sinfo").replace("idle~", "idle%"));
    BatchQueue.NodePower power = slurm.queue().nodePower().orElseThrow();

    assertThatThrownBy(() -> power.wake("node1"))
        .isInstanceOf(ClusterUnavailableException.class)
        .hasMessageContaining("still powering down");
  }

  @Test
  void aProgramThatHangsOrIsMissingIsNamed() throws IOException {
    SlurmQueue hasty = slurm.runs("scontrol", "sleep 60").queue(Duration.ofMillis(100));

    assertThat(hasty.probe().detail()).startsWith("scontrol did not answer in time");
    assertThatThrownBy(() -> hasty.cancel("1")).hasMessageContaining("scancel cannot be run");
  }

  @Test
  void withoutItsConfNoProgramIsRun() throws IOException {
    SlurmQueue queue = slurm.queue();
    Files.delete(slurm.folder().resolve("slurm.conf"));

    assertThat(queue.probe().detail()).startsWith("There is no file");
    assertThat(slurm.folder().resolve("calls")).doesNotExist();
    assertThatThrownBy(() -> new SlurmSettings(" ", "/out", null, null, null))
        .hasMessageContaining("needs conf");
    assertThatThrownBy(() -> new SlurmSettings("slurm.conf", "out", null, null, null))
        .hasMessageContaining("an absolute path");
  }

  private Optional<BatchQueue.NodePower> powerWith(String config) throws IOException {
    return slurm.prints("scontrol", config).queue().nodePower();
  }

  private static String config(String release) throws IOException {
    return recorded(release, "scontrol");
  }
}
