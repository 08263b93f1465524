package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** With the engine's own threads, and its authorization on. */
@ExtendWith(RunningServer.class)
class JobsOverHttpTest {
  private static final String START = "/engine-rest/process-definition/key/%s/start";

  private final Client pipeline = as("pipeline");

  @Test
  void aJobIsApprovedRunAndListedForOperators() {
    String id =
        pipeline
            .post(
                START.formatted("dispatch-job"),
                "{'businessKey':'job','variables':{'cluster':{'value':'lab'},"
                    + "'type':{'value':'tiles'},'size':{'value':100}}}")
            .get("id");
    assertThat(pipeline.settled("job").get("waitingFor")).isEqualTo("approvers");
    assertThat(as("monitor").get("/actuator/prometheus").text())
        .contains("trimtab_jobs{cluster=\"lab\",state=\"asking\"} 1");
    assertThat(as("operator").get("/api/jobs?state=open").json().findValuesAsText("id"))
        .contains(id);

    as("approver").answer(as("approver").task("job"), "approve");
    Client.Reply run = pipeline.get("/api/runs/" + id + "?wait=60&until=ended");

    assertThat(run.get("state")).as(run.text()).isEqualTo("succeeded");
    assertThat(run.json().at("/results/job/seconds").asInt()).isEqualTo(19);
    assertThat(pipeline.get("/api/plans/" + run.get("planId")).get("state")).isEqualTo("verified");
    assertThat(as("operator").get("/api/jobs?cluster=lab&state=failed,succeeded").json().path(0))
        .isEqualTo(run.json().at("/results/job"));
  }

  @Test
  void onlyOperatorsListJobsAndNobodyStartsARound() {
    assertThat(pipeline.get("/api/jobs").status()).isEqualTo(403);
    assertThat(as("operator").get("/api/jobs?state=done").get("message")).contains("succeeded");
    assertThat(as("operator").get("/api/jobs?cluster=nowhere").status()).isEqualTo(400);
    assertThat(as("operator").post(START.formatted("dispatch-round"), "{}").status())
        .isEqualTo(403);
  }

  @Test
  void theFormsOfferAClustersTypes() {
    JsonNode start = pipeline.get("/api/choices/dispatch-job").json();
    JsonNode standing = pipeline.get("/api/choices/request-standing-approval").json();

    assertThat(start.path("type:lab").findValuesAsText("value")).contains("tiles");
    assertThat(standing.path("template:dispatch-job:lab")).isEqualTo(start.path("type:lab"));
    assertThat(standing.path("template:create-vm:lab")).isNotEmpty();
  }
}
