package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What each role may do to one doubtful observation, over HTTP, with this test as the worker. */
@ExtendWith(RunningServer.class)
class ObservationRolesTest {
  private static final String KEY = "observation-roles";
  private static final String TASKS = "/engine-rest/external-task/";

  @Test
  void workersCalibrateOperatorsRetryAndReviewersReview() throws IOException {
    Path raw = Files.createDirectories(RunningServer.data().resolve("raw"));
    Path out = Files.createDirectories(RunningServer.data().resolve("calibrated"));
    new GeneratedObservation(1)
        .flaw(GeneratedObservation.Flaw.NOISY)
        .write(raw.resolve("roles.fits"));
    String run =
        as("pipeline")
            .post(
                "/engine-rest/process-definition/key/preprocess-observation/start",
                "{'businessKey':'" + KEY + "','variables':{'input':{'value':'raw/roles.fits'}}}")
            .get("id");

    String task = TASKS + fetch("worker", 20_000).path(0).path("id").asText();
    assertThat(
            Stream.of(
                as("worker").send("PUT", task + "/retries", "{'retries':9}"),
                as("worker").post(task + "/unlock", ""),
                as("operator").post(task + "/complete", "{'workerId':'w'}"),
                setVariable("worker", run),
                setVariable("operator", run)))
        .extracting(Client.Reply::status)
        .containsOnly(403);
    assertThat(as("worker").get("/engine-rest/process-instance").json()).isEmpty();
    assertThat(as("worker").post(task + "/lock", "{'workerId':'w','lockDuration':60000}").status())
        .isEqualTo(204);

    as("worker").post(task + "/failure", "{'workerId':'w','errorMessage':'Full.','retries':0}");
    assertThat(task)
        .endsWith(
            as("operator")
                .get("/api/incidents")
                .json()
                .path(0)
                .path("externalTaskId")
                .asText("none"));
    assertThat(as("operator").send("PUT", task + "/retries", "{'retries':1}").status())
        .isEqualTo(204);
    assertThat(fetch("operator", 0)).isEmpty();

    String staging = fetch("worker", 20_000).at("/0/variables/staging/value").asText();
    CalibrationJob job = new CalibrationJob(Map.of("raw", raw, "calibrated", out));
    String attempt = job.run(job.order(Map.of("staging", staging))).get("attempt");
    String completion = "{'workerId':'w','variables':{'%s':{'value':'" + attempt + "'}}}";
    assertThat(as("worker").post(task + "/complete", completion.formatted("output")).status())
        .isEqualTo(400);
    assertThat(as("worker").post(task + "/complete", completion.formatted("attempt")).status())
        .isEqualTo(204);

    Client.Reply waiting = as("pipeline").settled(KEY);
    assertThat(waiting.get("waitingFor")).isEqualTo("reviewers");
    String charts =
        "/api/observations/" + waiting.json().at("/results/observations/0/id").asText() + "/charts";
    assertThat(Stream.of("reviewer", "pipeline", "approver", "worker"))
        .map(user -> as(user).get(charts).status())
        .containsExactly(200, 200, 404, 404);
    JsonNode review = as("reviewer").task(KEY);
    assertThat(as("approver").task(KEY).isMissingNode()).isTrue();
    assertThat(Stream.of("approver", "operator", "admin", "reviewer"))
        .map(user -> as(user).answer(review, "accept").status())
        .containsExactly(403, 403, 403, 204);

    assertThat(as("pipeline").get("/api/runs/" + run + "?wait=60&until=ended").get("reason"))
        .isEqualTo("Published calibrated/roles.calibrated.fits.");
  }

  private static Client.Reply setVariable(String user, String run) {
    String path = "/engine-rest/process-instance/" + run + "/variables/output";
    return as(user).send("PUT", path, "{'value':'x'}");
  }

  private static JsonNode fetch(String user, int waitMillis) {
    return as(user)
        .post(
            TASKS + "fetchAndLock",
            "{'workerId':'w','maxTasks':1,'asyncResponseTimeout':%d,'topics':[{'topicName':'%s','lockDuration':60000,'businessKey':'%s'}]}"
                .formatted(waitMillis, CalibrationJob.TOPIC, KEY))
        .json();
  }
}
