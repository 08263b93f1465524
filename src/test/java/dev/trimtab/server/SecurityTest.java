package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.delegates.engine.security.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may do what, over HTTP, with the shipped settings. */
@ExtendWith(RunningServer.class)
class SecurityTest {
  private static final String KEY = "security";

  private static JsonNode task;
  private static Client.Reply run;

  @BeforeAll
  static void aWaitingPlan() {
    as("pipeline").startRightSizing("analytics", KEY);
    run = as("pipeline").settled(KEY);
    task = as("approver").task(KEY);
  }

  @AfterEach
  void thePlanStillWaitsAndNothingWasApplied() {
    assertThat(as("admin").get("/api/plans/" + run.get("planId")).get("state"))
        .isEqualTo("proposed");
    assertThat(RunningServer.writes().keySet()).noneMatch(name -> name.startsWith("analytics/"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/engine-rest/engine",
        "/engine-rest/version",
        "/engine-rest/user",
        "/api",
        "/api/openapi",
        "/api/plans",
        "/actuator",
        "/actuator/metrics",
        "/actuator/health/../metrics",
        "/camunda/../api/plans",
        "/trimtab/forms/approve-plan.js",
        "/camunda/api/engine/engine/default/task",
        "/not-built-yet"
      })
  void everythingNeedsALogin(String path) {
    assertThat(as("nobody").get(path).status()).isEqualTo(401);
    assertThat(new Client(RunningServer.address(), Optional.of("nobody:guess")).get(path).status())
        .isEqualTo(401);
  }

  @Test
  void healthIsOpenAndSaysNoMore() {
    assertThat(as("nobody").get("/actuator/health").text()).isEqualTo("{\"status\":\"UP\"}");
  }

  @Test
  void theFirstPasswordsAreRandomPrivateAndNotLogged() throws IOException {
    Path file = RunningServer.data().resolve("initial-passwords");
    List<String> lines = Files.readAllLines(file);

    assertThat(lines)
        .map(line -> line.replaceFirst("=[0-9a-f]{24}$", ""))
        .containsExactly(
            "admin", "operator", "approver", "reviewer", "pipeline", "worker", "monitor");
    assertThat(lines)
        .map(line -> line.replaceFirst(".*=", ""))
        .doesNotHaveDuplicates()
        .noneMatch(Files.readString(RunningServer.data().resolve("trimtab.log"))::contains);
    if (!OS.WINDOWS.isCurrentOs()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
    assertThat(RunningServer.address()).hasHost("127.0.0.1");
  }

  @ParameterizedTest
  @CsvSource({
    "nobody,401",
    "pipeline,403",
    "worker,403",
    "reviewer,403",
    "operator,403",
    "admin,403"
  })
  void onlyAnApproverAnswers(String user, int status) {
    assertThat(as(user).answer(task, "approve").status()).isEqualTo(status);
  }

  @Test
  void namingSomeoneOnATaskDoesNotShowItToThem() {
    String url = "/engine-rest/task/" + task.path("id").asText();

    as("approver").post(url + "/assignee", "{'userId':'worker'}");
    as("approver").post(url + "/identity-links", "{'groupId':'workers','type':'candidate'}");

    assertThat(as("approver").get(url).get("assignee")).isEqualTo("worker");
    assertThat(as("worker").get(url).status()).isEqualTo(404);
    assertThat(as("approver").post(url + "/unclaim", "").status()).isEqualTo(204);
  }

  @Test
  void anApproverCanReleaseAClaimButNotDeleteTheTask() {
    String url = "/engine-rest/task/" + task.path("id").asText();

    assertThat(as("approver").post(url + "/claim", "{'userId':'admin'}").status()).isEqualTo(204);
    assertThat(as("approver").post(url + "/unclaim", "").status()).isEqualTo(204);
    assertThat(as("approver").send("DELETE", url, "").status()).isGreaterThanOrEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          POST | /resolve        | {'variables':{'excluded':{'value':'1'}}}
          POST | /delegate       | {'userId':'worker'}
          POST | /bpmnError      | {'errorCode':'x'}
          POST | /bpmnEscalation | {'escalationCode':'x'}
          PUT  | ""              | {'name':'Harmless','delegationState':'PENDING'}
          PUT  | /variables/x    | {'value':'1'}
          """)
  void anApproverCannotTamperWithTheTask(String method, String path, String body) {
    assertThat(
            as("approver")
                .send(method, "/engine-rest/task/" + task.path("id").asText() + path, body)
                .status())
        .isEqualTo(403);
  }

  @Test
  void anOperatorCanCancelInCockpit() {
    String id = as("pipeline").startRightSizing("platform", "by-cockpit").get("id");
    as("pipeline").settled("by-cockpit");

    assertThat(
            as("operator")
                .send(
                    "DELETE",
                    "/engine-rest/process-instance/" + id + "?skipCustomListeners=true",
                    "")
                .status())
        .isEqualTo(204);
    assertThat(as("pipeline").get("/api/runs/" + id + "?wait=30&until=ended").get("reason"))
        .contains("deleted");
  }

  @Test
  void aRequesterWhoIsAnApproverCannotAnswerTheirOwnPlan() {
    Client admin = as("admin");
    admin.post(
        "/engine-rest/user/create",
        "{'profile':{'id':'both'},'credentials':{'password':'both-secret'}}");
    Stream.of("approvers", "operators")
        .forEach(group -> admin.send("PUT", "/engine-rest/group/" + group + "/members/both", ""));
    Client both = new Client(RunningServer.address(), Optional.of("both:both-secret"));
    both.startRightSizing("", "own");
    both.settled("own");

    Client.Reply refusal = both.answer(both.task("own"), "approve");

    assertThat(refusal.status()).isEqualTo(403);
    assertThat(refusal.get("message"))
        .isEqualTo("You asked for this, so someone else must answer it.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipeline", "operator", "approver", "admin"})
  void nobodyPlacesATokenBehindTheApproval(String user) {
    String instance = task.path("processInstanceId").asText();
    String instruction = "[{'type':'startBeforeActivity','activityId':'%s'}]";

    Client.Reply started =
        as(user)
            .post(
                "/engine-rest/process-definition/key/right-size-containers/start",
                "{'startInstructions':" + instruction.formatted("carry-out") + "}");
    Client.Reply modified =
        as(user)
            .post(
                "/engine-rest/process-instance/" + instance + "/modification",
                "{'instructions':" + instruction.formatted("apply") + "}");

    assertThat(started.status()).isEqualTo(user.equals("approver") ? 404 : 403);
    assertThat(modified.status()).isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipeline", "operator", "approver", "worker"})
  void onlyAdminsSetVariablesDeployOrJoinGroups(String user) {
    Client client = as(user);
    String model =
        String.join(
            "\r\n",
            "--x",
            "Content-Disposition: form-data; name='a'; filename='a.txt'",
            "",
            "text",
            "--x--",
            "");

    assertThat(
            Stream.of(
                client.send(
                    "PUT",
                    "/engine-rest/process-instance/"
                        + task.path("processInstanceId").asText()
                        + "/variables/approved",
                    "{'value':true}"),
                client.send("PUT", "/engine-rest/group/camunda-admin/members/" + user, ""),
                client.send(
                    "POST",
                    "/engine-rest/deployment/create",
                    model,
                    "Content-Type",
                    "multipart/form-data; boundary=x")))
        .extracting(Client.Reply::status)
        .containsOnly(403);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /api/runs/RUN    | 200 | 200 | 404 | 200 | 404
          /api/plans/PLAN  | 200 | 200 | 200 | 200 | 404
          /api/plans/PLAN/overview | 200 | 200 | 200 | 200 | 404
          /api/ledger      | 200 | 200 | 403 | 403 | 403
          /api/ledger.csv  | 200 | 200 | 403 | 403 | 403
          /api/savings     | 200 | 200 | 403 | 403 | 403
          /api/plan-counts | 200 | 200 | 403 | 403 | 403
          /api/rollbacks   | 200 | 200 | 403 | 403 | 403
          /api/incidents   | 200 | 200 | 403 | 403 | 403
          /api/power?cluster=none | 400 | 400 | 403 | 403 | 403
          /api/power/picture?cluster=demo | 404 | 404 | 403 | 403 | 403
          /api/reasons     | 200 | 200 | 403 | 403 | 403
          /api/pause       | 200 | 200 | 200 | 200 | 403
          /actuator/metrics| 200 | 200 | 403 | 403 | 403
          """)
  void eachRoleReadsItsOwn(
      String path, int admin, int operator, int approver, int pipeline, int worker) {
    String url = path.replace("RUN", run.get("id")).replace("PLAN", run.get("planId"));

    assertThat(Stream.of(Role.values()).map(role -> as(role.user()).get(url).status()))
        .containsExactly(admin, operator, approver, worker, pipeline, worker, worker);
  }

  @Test
  void aPipelineSeesNothingOfOthersRuns() {
    String theirs = as("operator").startRightSizing("nowhere", "theirs").get("id");

    assertThat(as("pipeline").get("/api/runs/" + theirs).status()).isEqualTo(404);
    assertThat(as("pipeline").send("DELETE", "/api/runs/" + theirs, "").status()).isEqualTo(404);
    assertThat(as("pipeline").send("PUT", "/api/pause", "").status()).isEqualTo(403);
    assertThat(as("pipeline").get("/engine-rest/process-instance").json()).isEmpty();
    assertThat(as("worker").get("/api/plans").json()).isEmpty();
    assertThat(as("worker").startRightSizing("shop", "by-worker").status()).isEqualTo(404);
  }

  @Test
  void noCallerCanMakeTheEngineRunCode() {
    Client admin = as("admin");

    assertThat(admin.post("/engine-rest/task", "{'assigneeExpression':'${1+1}'}").text())
        .contains("Expressions are forbidden");
    assertThat(
            admin
                .post(
                    "/engine-rest/filter/create",
                    "{'resourceType':'Task','name':'x','query':{'assigneeExpression':'${1+1}'}}")
                .text())
        .contains("Expressions are forbidden");
    assertThat(
            as("pipeline")
                .post(
                    "/engine-rest/process-definition/key/right-size-containers/start",
                    "{'variables':{'cluster':{'type':'Object','value':'rO0ABXQAAXg=','valueInfo':{'objectTypeName':'java.lang.String','serializationDataFormat':'application/x-java-serialized-object'}}}}")
                .text())
        .contains("Java serialization format is prohibited");
  }

  @ParameterizedTest
  @CsvSource({"Sec-Fetch-Site,cross-site", "Origin,http://other.example", "Origin,null"})
  void anotherSiteCannotUseARememberedLogin(String header, String value) {
    assertThat(as("operator").send("PUT", "/api/pause", "", header, value).status()).isEqualTo(403);
  }

  @Test
  void theServersOwnPagesMayWriteOverPlainHttp() {
    String own = "http://" + RunningServer.address().getAuthority();

    assertThat(as("operator").send("DELETE", "/api/pause", "", "Origin", own).status())
        .isEqualTo(200);
  }
}
