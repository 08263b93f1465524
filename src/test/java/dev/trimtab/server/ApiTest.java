package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pipeline's and an operator's day, over HTTP. */
@ExtendWith(RunningServer.class)
class ApiTest {
  private final Client pipeline = as("pipeline");

  @Test
  void aRunIsStartedApprovedPausedAndFollowedToItsEnd() {
    String id = pipeline.startRightSizing("pipeline", "whole").get("id");
    Client.Reply waiting = pipeline.settled("whole");
    assertThat(waiting.get("id")).isEqualTo(id);
    assertThat(waiting.get("waitingFor")).isEqualTo("approvers");

    as("operator").send("PUT", "/api/pause?reason=Release", "");
    assertThat(as("approver").answer(as("approver").task("whole"), "approve").status())
        .isEqualTo(204);
    assertThat(pipeline.settled("whole").get("reason")).isEqualTo("Paused by operator: Release");
    as("operator").send("DELETE", "/api/pause", "");
    Client.Reply ended = pipeline.get("/api/runs/" + id + "?wait=60");

    assertThat(ended.get("state")).isEqualTo("succeeded");
    JsonNode plan = pipeline.get("/api/plans?cluster=demo&state=verified").json().path(0);
    assertThat(plan.path("id").asText()).isEqualTo(ended.get("planId"));
    assertThat(plan.path("kind").asText()).isEqualTo("right-size-containers");
    assertThat(plan.path("decision").path("approver").asText()).isEqualTo("approver");
    assertThat(plan.path("actions"))
        .isNotEmpty()
        .allSatisfy(
            action -> {
              assertThat(action.path("state").asText()).isEqualTo("verified");
              assertThat(action.path("after").path("requests").path("millicores").asLong())
                  .isPositive();
              assertThat(RunningServer.writes()).containsEntry(action.path("target").asText(), 1);
            });
  }

  @Test
  void aRepeatedBusinessKeyGetsTheFirstRunsIdEvenAfterItHasEnded() {
    String first = pipeline.startRightSizing("nowhere", "nightly-7").get("id");
    assertThat(pipeline.settled("nightly-7").get("state")).isEqualTo("succeeded");

    Client.Reply second = pipeline.startRightSizing("nowhere", "nightly-7");

    assertThat(second.status()).isEqualTo(409);
    assertThat(second.get("id")).isEqualTo(first);
  }

  @Test
  void aCancelledRunWithdrawsItsPlanAndItsTask() {
    String id = pipeline.startRightSizing("shop", "cancelled").get("id");
    pipeline.settled("cancelled");
    assertThat(pipeline.get("/api/runs/" + id + "?wait=1").get("state")).isEqualTo("waiting");

    Client.Reply cancelled = pipeline.send("DELETE", "/api/runs/" + id, "");

    assertThat(cancelled.get("reason")).isEqualTo("The plan is rejected. Cancelled by pipeline.");
    assertThat(as("approver").task("cancelled").isMissingNode()).isTrue();
    assertThat(pipeline.send("DELETE", "/api/runs/" + id, "").status()).isEqualTo(409);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {}                                                     | 'cluster' is required
          {'variables':{'cluster':{'value':'prod'}}}             | no cluster 'prod'
          {'variables':{'cluster':{'value':true}}}               | must have the type String
          {'variables':{'cluster':{'value':'de\\u0000mo'}}}      | must be text
          {'variables':{'cluster':{'value':'LONG'}}}             | characters
          {'businessKey':'LONG','variables':{'cluster':{'value':'demo'}}} | at most 255
          """)
  void aBadStartGets400WithTheCause(String body, String cause) {
    Client.Reply reply =
        pipeline.post(
            "/engine-rest/process-definition/key/right-size-containers/start",
            body.replace("LONG", "x".repeat(5000)));

    assertThat(reply.status()).as(reply.text()).isEqualTo(400);
    assertThat(reply.get("message")).contains(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "/api/plans?state=done, 400, rolled-back",
    "/api/plans?limit=0, 400, from 1 to 1000",
    "/api/plans?offset=x, 400, whole number",
    "/api/runs, 400, businessKey",
    "/api/plans/x, 404, no such plan"
  })
  void aBadQueryGetsTheCause(String path, int status, String cause) {
    assertThat(pipeline.get(path).status()).isEqualTo(status);
    assertThat(pipeline.get(path).get("message")).contains(cause);
  }

  @Test
  void operatorsAndScrapersSeeEachConnector() {
    JsonNode health = as("operator").get("/api/connectors").json().path(0);

    assertThat(health.path("cluster").asText()).isEqualTo("demo");
    assertThat(health.path("healthy").asBoolean()).isTrue();
    assertThat(health.path("dataAgeSeconds").asLong(-1)).isBetween(0L, 300L);
    assertThat(pipeline.get("/api/connectors").status()).isEqualTo(403);
    assertThat(as("monitor").get("/actuator/prometheus").text())
        .contains(
            "trimtab_connector_up{cluster=\"demo\",connector=\"simulator\"} 1",
            "trimtab_connector_data_age_seconds{",
            "state=\"partly-applied\"}",
            "\ntrimtab_incidents ");
  }

  @Test
  void theOpenApiDescriptionListsTheEndpoints() {
    assertThat(pipeline.get("/api/openapi").json().path("paths").fieldNames())
        .toIterable()
        .contains("/api/plans", "/api/plans/{id}", "/api/runs/{id}", "/api/pause", "/api/ledger")
        .contains("/api/power", "/api/power/picture");
  }
}
