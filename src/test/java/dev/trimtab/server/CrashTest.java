package dev.trimtab.server;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.trimtab.connectors.simulation.SimulatedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real server with the shipped settings, right after each thing that it acknowledged. */
@Tag("server")
class CrashTest {
  private static final String KEY = "crash";

  @TempDir private Path data;
  private ServerProcess server;

  @AfterEach
  void kill() {
    server.kill();
  }

  @Test
  @Timeout(value = 4, unit = TimeUnit.MINUTES)
  void aKillLosesNoStartOrAnswerAndAppliesEachActionOnce() throws Exception {
    start(Duration.ofMinutes(10));
    assertThat(as("pipeline").startRightSizing("pipeline", KEY).status()).isEqualTo(200);
    assertThat(as("pipeline").settled(KEY).get("state")).isEqualTo("waiting");
    assertThat(as("approver").answer(as("approver").task(KEY), "approve").status()).isEqualTo(204);
    await().atMost(Duration.ofSeconds(30)).until(() -> writes().size() == 1);
    as("pipeline").startRightSizing("shop", "rejected");
    as("pipeline").settled("rejected");
    as("approver").answer(as("approver").task("rejected"), "reject");
    String later = as("pipeline").startRightSizing("shop", "later").get("id");

    kill(); // The cluster has the first write, and the server has not heard so.
    start(Duration.ZERO);
    Client.Reply run = as("pipeline").settled(KEY);

    assertThat(as("pipeline").get("/api/runs?businessKey=later").get("id")).isEqualTo(later);
    assertThat(as("pipeline").settled("rejected").get("reason")).contains("Rejected by approver");
    assertThat(run.get("state")).as(run.text()).isEqualTo("succeeded");
    List<String> targets =
        as("pipeline")
            .get("/api/plans/" + run.get("planId"))
            .json()
            .path("actions")
            .findValuesAsText("target");
    assertThat(targets).hasSizeGreaterThan(1);
    assertThat(writes()).isEqualTo(targets.stream().collect(toMap(target -> target, target -> 1)));
  }

  private void start(Duration replyDelay) throws IOException {
    server =
        ServerProcess.start(data, SlowWritingServer.class, data.toString(), replyDelay.toString());
  }

  private Client as(String user) {
    return server.as(user);
  }

  private Map<String, Integer> writes() {
    return SimulatedCluster.writeCounts(data.resolve("simulation/demo"));
  }
}
