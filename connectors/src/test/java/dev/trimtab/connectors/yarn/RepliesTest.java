package dev.trimtab.connectors.yarn;

import static dev.trimtab.connectors.bmc.Bmcs.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.BatchNode;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepliesTest {
  private static final String FAILED =
      "Application application_1_0001 failed 1 times (global limit =2; local limit is =1) due to ";
  private static final String EXITED =
      FAILED + "AM Container for appattempt_1_0001_000001 exited with  exitCode: ";

  @ParameterizedTest
  @CsvSource({
    "ACCEPTED, UNDEFINED, 0, PENDING",
    "ACCEPTED, UNDEFINED, 5000, RUNNING",
    "RUNNING, UNDEFINED, 5000, RUNNING",
    "FINISHED, SUCCEEDED, 5000, SUCCEEDED",
    "FINISHED, FAILED, 5000, FAILED",
    "FINISHED, UNDEFINED, 5000, FAILED",
    "FINISHED, KILLED, 5000, CANCELLED",
    "KILLED, KILLED, 0, CANCELLED"
  })
  void finishedIsNotSuccessAndAcceptedMayBeRunning(
      String state, String finalStatus, long launchTime, State expected) {
    ObjectNode app = app(state).put("finalStatus", finalStatus).put("launchTime", launchTime);

    assertThat(Replies.job(app).orElseThrow().state()).isEqualTo(expected);
  }

  @Test
  void aCommandsExitCodeComesFromYarnsWordsAndNotFromItsOwnErrors() {
    assertThat(failed(EXITED + "0\nFailing this attempt.").state()).isEqualTo(State.SUCCEEDED);

    BatchJob job = failed(EXITED + "3\nLast 4096 bytes of stderr :\n" + EXITED + "0");

    assertThat(job.state()).isEqualTo(State.FAILED);
    assertThat(job.exitCode()).hasValue(3);
  }

  @Test
  void aCommandThatYarnEndedHasTheCauseAndNoExitCode() {
    BatchJob greedy =
        failed(EXITED + "-104\nFailing this attempt.Diagnostics: beyond the physical memory limit");
    BatchJob mute =
        failed(FAILED + "ApplicationMaster for attempt appattempt_1_0001_000001 timed out.");

    assertThat(greedy.detail()).isEqualTo("Diagnostics: beyond the physical memory limit");
    assertThat(mute.detail()).contains("yarn.am.liveness-monitor.expiry-interval-ms");
    assertThat(greedy.exitCode()).isEqualTo(mute.exitCode()).isEqualTo(OptionalInt.empty());
  }

  @Test
  void anotherUsersApplicationHasWhatItHoldsAndYarnsOwnResult() {
    ObjectNode app = app("FAILED").put("allocatedVCores", 40).put("allocatedMB", 81920);

    BatchJob job = Replies.job(app.put("diagnostics", EXITED + "0")).orElseThrow();

    assertThat(job.state()).isEqualTo(State.FAILED);
    assertThat(job.key()).isEmpty();
    assertThat(job.job().processors()).isEqualTo(40);
    assertThat(job.mebibytes()).isEqualTo(81920);
    assertThat(job.job().askedSeconds()).isEqualTo(BatchJob.NO_LIMIT.toSeconds());
  }

  @Test
  void aNodesLoadsAreMeasuredOrUnknown() {
    String amounts = ",'resourceUtilization':{'nodePhysicalMemoryMB':2048,'nodeCPUUsage':4.0}";
    double unknown = Loads.UNKNOWN;

    assertThat(node("RUNNING", amounts).node())
        .isEqualTo(new Node("n1:8042", 8, 0, 8192, 1024, new Loads(0.5, 0.25, unknown, unknown)));
    assertThat(
            node("RUNNING", amounts + ",'cpuUtilization':25,'memUtilization':'NaN'").node().loads())
        .isEqualTo(new Loads(0.25, unknown, unknown, unknown));
    assertThat(node("RUNNING", ",'cpuUtilization':0,'memUtilization':0").node().loads())
        .isEqualTo(new Loads(unknown, unknown, unknown, unknown));
    assertThat(node("UNHEALTHY", "").state()).isEqualTo(BatchNode.State.UNAVAILABLE);
    assertThat(Replies.node(json("{'nodeHTTPAddress':'n1:8042'}"))).isEmpty();
  }

  /** A scheduler that counts only memory gives out more cores than there are. */
  private static BatchNode node(String state, String more) {
    String sizes =
        "'usedVirtualCores':10,'availableVirtualCores':-2,'usedMemoryMB':7168,'availMemoryMB':1024";
    return Replies.node(
            json("{'nodeHTTPAddress':'n1:8042','state':'%s',%s%s}".formatted(state, sizes, more)))
        .orElseThrow();
  }

  private static BatchJob failed(String diagnostics) {
    ObjectNode app = app("FAILED").put("applicationTags", "trimtab,trimtab-key-k1");
    return Replies.job(app.put("diagnostics", diagnostics)).orElseThrow();
  }

  private static ObjectNode app(String state) {
    return ((ObjectNode) json("{'id':'application_1_0001','startedTime':1000}"))
        .put("state", state);
  }
}
