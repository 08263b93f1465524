package dev.trimtab.server;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.cli.Main;
import dev.trimtab.connectors.slurm.RealSlurm;
import dev.trimtab.connectors.slurm.SlurmSettings;
import dev.trimtab.connectors.yarn.RealYarn;
import dev.trimtab.connectors.yarn.YarnSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * {@code trimtab serve} plans epochs for real Slurm and YARN, in slots of two seconds. Power is
 * dear for the next four minutes, until a test announces that it is about to be cheap.
 */
@Tag("server")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GreenEpochEndToEndTest {
  private static final String SETTINGS =
      """
      trimtab.apply.poll: 200ms
      trimtab.clusters:
        hpc:
          type: slurm
          slurm: {conf: %s, output-folder: %s}
          site: %s
        hadoop:
          type: yarn
          yarn: {urls: ["%s"], user: %s}
          site: %s
          jobs.nap: {command: [sleep, "{size}"], time-limit: 1m, seconds-per-unit: 1, deferrable: true}
      """;
  private static final String SITE =
      """
      servers: %d
      processors-per-server: 8
      busy-watts: 280
      idle-watts: 150
      sleep-watts: 10
      data-nodes: [node0, node2]
      slot: 2s
      epoch: 2m
      start-within: 6m
      price: {file: prices.csv}
      """;
  private static final long DEAR_SECONDS = 240;

  private final Path data =
      Path.of("target", "green", UUID.randomUUID().toString()).toAbsolutePath();
  private final List<String> submitted = new ArrayList<>();
  private ServerProcess server;

  @BeforeAll
  void start() throws IOException {
    Files.createDirectories(data);
    SlurmSettings slurm = RealSlurm.settings();
    YarnSettings yarn = RealYarn.settings();
    Path settings =
        Files.writeString(
            data.resolve("settings.yml"),
            SETTINGS.formatted(
                slurm.conf(),
                slurm.outputFolder(),
                Files.writeString(data.resolve("hpc.yml"), SITE.formatted(3)),
                yarn.urls().get(0),
                yarn.user(),
                Files.writeString(data.resolve("hadoop.yml"), SITE.formatted(2))));
    server =
        ServerProcess.start(
            data, Main.class, "serve", "--port=0", "--data=" + data, "--settings=" + settings);
  }

  @AfterAll
  void stop() {
    server.kill();
    submitted.forEach(id -> RealSlurm.run("scancel", "--quiet", id));
  }

  @Test
  void slurmJobsWaitForCheapPowerOrStartAtOnceAfterAnUndo() throws IOException {
    String blocker = sbatch("sleep 600", "--exclusive");
    await(() -> field(blocker, "JobState"), "RUNNING"::equals);
    String deferred = sbatch("true", "--comment=trimtab");
    String undone = sbatch("true", "--comment=trimtab");
    String other = sbatch("true");
    long dearUntil = cheapIn(DEAR_SECONDS);

    approveEpoch("hpc");
    RealSlurm.run("scancel", blocker);
    awaitEnd(other);
    assertThat(List.of(deferred, undone))
        .allSatisfy(
            id -> {
              assertThat(field(id, "JobState")).isEqualTo("PENDING");
              assertThat(seconds(id, "EligibleTime")).isGreaterThan(dearUntil - 60);
            });
    await(() -> field("node", "node1", "State"), state -> state.contains("POWERED_DOWN"));

    server.propose("revert-plan", "undo", revertOf("job " + undone));
    server.approve("undo");
    awaitEnd(undone);
    assertThat(field(deferred, "JobState")).isEqualTo("PENDING");

    long cheapFrom = cheapIn(4);
    awaitEnd(deferred);
    assertThat(seconds(deferred, "StartTime")).isBetween(cheapFrom - 2, dearUntil - 60);

    cancel("hpc");
    await(() -> field("node", "node1", "State"), "IDLE"::equals);
    assertThat(ledger().findValuesAsText("target"))
        .contains("job " + deferred)
        .doesNotContain("job " + other);
    assertThat(ledger().findValuesAsText("event"))
        .contains("epoch-ended")
        .doesNotContain("job-left", "write-refused");
  }

  @Test
  void aYarnApplicationWaitsInTheQueueAndIsFollowedToItsEnd() throws IOException {
    String hadoop = "'cluster':{'value':'hadoop'}";
    server.propose(
        "request-standing-approval",
        "standing",
        hadoop + ",'kind':{'value':'dispatch-job'},'template':{'value':'nap'}");
    server.approve("standing");
    long dearUntil = cheapIn(DEAR_SECONDS);
    approveEpoch("hadoop");

    server.startRun("dispatch-job", "nap", hadoop + ",'type':{'value':'nap'},'size':{'value':1}");
    JsonNode waiting =
        await(
            () -> run("nap").json().at("/results/job"),
            job -> seconds(job, "notBefore") > dearUntil - 60);
    assertThat(waiting.hasNonNull("batchId")).isFalse();

    long cheapFrom = cheapIn(2);
    Client.Reply run = server.as("pipeline").get("/api/runs?wait=90&until=ended&businessKey=nap");
    assertThat(run.get("state")).as(run.text()).isEqualTo("succeeded");
    JsonNode job = run.json().at("/results/job");
    assertThat(job.path("batchId").asText()).startsWith("application_");
    assertThat(seconds(job, "startedAt")).isGreaterThanOrEqualTo(cheapFrom - 2);
    cancel("hadoop");
  }

  /** Writes prices that are low for a minute from then on, and returns that time. */
  private long cheapIn(long seconds) throws IOException {
    long now = Instant.now().getEpochSecond() / 2 * 2;
    long from = now + seconds;
    String rows =
        LongStream.iterate(now - 60, time -> time < now + 900, time -> time + 2)
            .mapToObj(
                time ->
                    Instant.ofEpochSecond(time)
                        + (time >= from && time < from + 60 ? ",0.01" : ",5"))
            .collect(joining("\n", "timestamp,price_per_kwh\n", "\n"));
    Files.move(
        Files.writeString(data.resolve("prices.new"), rows),
        data.resolve("prices.csv"),
        ATOMIC_MOVE);
    return from;
  }

  /** The run's business key is the cluster's name. */
  private void approveEpoch(String cluster) {
    server.propose(
        "plan-green-epoch",
        cluster,
        "'cluster':{'value':'%s'},'goal':{'value':'cost'}".formatted(cluster));
    server.approve(cluster);
    await(() -> run(cluster).get("reason"), reason -> reason.contains("in force"));
  }

  private String revertOf(String target) {
    JsonNode plan = server.plan("hpc");
    int number = plan.path("actions").findValuesAsText("target").indexOf(target) + 1;
    return "'planId':{'value':'%s'},'actions':{'value':'%d'}"
        .formatted(plan.path("id").asText(), number);
  }

  private void cancel(String key) {
    Client.Reply reply =
        server.as("pipeline").send("DELETE", "/api/runs/" + run(key).get("id"), "");
    assertThat(reply.status()).as(reply.text()).isBetween(200, 204);
  }

  private JsonNode ledger() {
    return server.as("operator").get("/api/ledger?limit=500").json();
  }

  private Client.Reply run(String key) {
    return server.as("pipeline").get("/api/runs?businessKey=" + key);
  }

  /** All go to the one node of the partition short, so the first keeps the others pending. */
  private String sbatch(String shell, String... more) {
    Stream<String> options =
        Stream.concat(Stream.of("--partition=short", "--time=1", "--mem=64"), Stream.of(more));
    String id = RealSlurm.sbatch(shell, options.toArray(String[]::new));
    submitted.add(id);
    return id;
  }

  private static void awaitEnd(String id) {
    await(() -> field(id, "JobState"), "COMPLETED"::equals);
  }

  private static long seconds(JsonNode job, String name) {
    return job.hasNonNull(name) ? Instant.parse(job.path(name).asText()).getEpochSecond() : 0;
  }

  private static long seconds(String id, String name) {
    return Long.parseLong(field(id, name));
  }

  private static String field(String id, String name) {
    return field("job", id, name);
  }

  private static String field(String entity, String id, String name) {
    return RealSlurm.run("scontrol", "--oneliner", "show", entity, id)
        .replaceFirst("(?s).* " + name + "=(\\S+).*", "$1");
  }

  private static <T> T await(Callable<T> look, Predicate<T> done) {
    return Awaitility.await()
        .pollInterval(Duration.ofMillis(250))
        .atMost(ofMinutes(1))
        .until(look, done);
  }
}
