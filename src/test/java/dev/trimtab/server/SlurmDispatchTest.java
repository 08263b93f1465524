package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.cli.Main;
import dev.trimtab.connectors.slurm.RealSlurm;
import dev.trimtab.connectors.slurm.SlurmSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** {@code trimtab serve} dispatches jobs to real Slurm. */
@Tag("server")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlurmDispatchTest {
  private static final String SETTINGS =
      """
      trimtab.clusters.hpc:
        type: slurm
        slurm: {conf: %s, output-folder: %s}
        jobs:
          note:
            command: [sh, -c, 'echo "$1" >> "$0"; sleep "$2"; exit "$3"', %s, "{word}", "{size}", "{code}"]
            parameters: [{name: word, pattern: "[a-z $]+"}, {name: code, default: "0"}]
            mebibytes: 64
            time-limit: 5m
          wide: {command: ["true"], processors: 9}
      """;

  private final Path data =
      Path.of("target", "slurm", UUID.randomUUID().toString()).toAbsolutePath();
  private final Path settings = data.resolve("settings.yml");
  private final Path notes =
      Path.of(RealSlurm.settings().outputFolder(), UUID.randomUUID() + ".txt");
  private ServerProcess server;

  @BeforeAll
  void startWithAStandingApproval() throws IOException {
    SlurmSettings slurm = RealSlurm.settings();
    Files.createDirectories(data);
    Files.writeString(settings, SETTINGS.formatted(slurm.conf(), slurm.outputFolder(), notes));
    serve();
    server.propose(
        "request-standing-approval",
        "standing",
        "'cluster':{'value':'hpc'},'kind':{'value':'dispatch-job'},'template':{'value':'note'}");
    server.approve("standing");
  }

  @AfterAll
  void stop() {
    server.kill();
  }

  @Test
  void jobsEndWithTheirExitCodesOrAreCancelled() throws IOException {
    note("good", 1, "word=a $word");
    note("bad", 1, "word=bad,code=3");
    note("endless", 200, "word=endless");
    server.startRun("dispatch-job", "wide", job("wide", 1));

    JsonNode good = ended("good", "succeeded");
    assertThat(good.path("exitCode").asInt(-1)).isZero();
    assertThat(good.path("node").asText()).startsWith("node");
    assertThat(good.path("seconds").asInt()).isPositive();
    assertThat(ended("bad", "failed").path("exitCode").asInt()).isEqualTo(3);
    assertThat(ended("wide", "failed").path("reason").asText()).contains("could ever hold");
    assertThat(Files.readAllLines(notes)).containsOnlyOnce("a $word", "bad");

    String batchId = running("endless");
    server.as("pipeline").send("DELETE", "/api/runs/" + run("endless").get("id"), "");
    await()
        .until(() -> run("endless").json().at("/results/job/state").asText(), "cancelled"::equals);
    assertThat(RealSlurm.run("scontrol", "show", "job", batchId))
        .containsPattern("JobState=(CANCELLED|COMPLETING)");
  }

  @Test
  void aJobOutlivesAKillOfTheServerAndRunsOnce() throws IOException {
    note("lasting", 4, "word=lasting");
    running("lasting");

    server.kill();
    serve();

    assertThat(ended("lasting", "succeeded").path("seconds").asInt()).isGreaterThanOrEqualTo(4);
    assertThat(Files.readAllLines(notes)).containsOnlyOnce("lasting");
  }

  private void serve() throws IOException {
    server =
        ServerProcess.start(
            data, Main.class, "serve", "--port=0", "--data=" + data, "--settings=" + settings);
  }

  private void note(String key, int seconds, String parameters) {
    server.startRun(
        "dispatch-job", key, job("note", seconds) + ",'parameters':{'value':'" + parameters + "'}");
  }

  private static String job(String type, int size) {
    return "'cluster':{'value':'hpc'},'type':{'value':'%s'},'size':{'value':%d}"
        .formatted(type, size);
  }

  /** Returns its id in Slurm. */
  private String running(String key) {
    return await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> run(key).json().at("/results/job"), job -> job.hasNonNull("startedAt"))
        .path("batchId")
        .asText();
  }

  private JsonNode ended(String key, String state) {
    Client.Reply run =
        server.as("pipeline").get("/api/runs?wait=60&until=ended&businessKey=" + key);
    assertThat(run.get("state")).as(run.text()).isEqualTo(state);
    return run.json().at("/results/job");
  }

  private Client.Reply run(String key) {
    return server.as("pipeline").get("/api/runs?businessKey=" + key);
  }
}
