package dev.trimtab.server;

import static dev.trimtab.server.RunningServer.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What each login may see of a project and do to it, over HTTP. */
@ExtendWith(RunningServer.class)
class ProjectRolesTest {
  private static final String ENGINE = "/engine-rest/";
  private static final String START = ENGINE + "process-definition/key/%s/start";
  private static final int TEN_MB = 10 * 1024 * 1024;

  private static Client owner;
  private static Client stranger;
  private static Client mentor;
  private static Client college;

  private String id;
  private String project;

  @BeforeAll
  static void addLogins() {
    owner = member("owning-applicant", "applicants");
    stranger = member("other-applicant", "applicants");
    mentor = member("asked-mentor", "mentors");
    college = member("college-reviewer", "college-reviewers");
  }

  @BeforeEach
  void saveADraft() {
    String today = LocalDate.now(ZoneOffset.UTC).toString();
    String later = LocalDate.now(ZoneOffset.UTC).plusDays(2).toString();
    id =
        owner
            .post(
                START.formatted("review-project"),
                variables(
                    "decision=save title=Pulsars summary=Unpublished field=Astronomy"
                        + " mentor=asked-mentor cluster=lab cores=1 memoryGib=1 coreHours=1"
                        + (" start=" + today + " end=" + later)))
            .get("id");
    project = "/api/projects/" + id;
  }

  @AfterEach
  void cancel() {
    owner.send("DELETE", "/api/runs/" + id, "");
  }

  @Test
  void aProjectOpensToThoseWhoAreAskedAndItsExhibitToAll() {
    String proposal = attach("proposal.txt");
    Client operator = as("operator");
    List<Client> everyone = List.of(owner, mentor, operator, college, stranger);
    assertThat(statuses(everyone, project)).containsExactly(200, 404, 404, 404, 404);
    assertThat(statuses(everyone, proposal)).containsExactly(200, 404, 404, 404, 404);
    assertThat(operator.get(ENGINE + "history/detail?processInstanceId=" + id).json()).isEmpty();

    complete(owner, "decision=submit");
    assertThat(statuses(everyone, proposal)).containsExactly(200, 200, 200, 404, 404);
    assertThat(owner.get(project).json().path("waitingFor").toString()).contains("mentor's review");
    assertThat(upload(owner, "late.txt", "x").status()).isEqualTo(409);
    assertThat(owner.send("PUT", project + "/published", "{'published':true}").status())
        .isEqualTo(409);
    complete(mentor, "decision=approve comment=Confidential");
    complete(college, "decision=approve");
    assertThat(statuses(everyone, project)).containsExactly(200, 200, 200, 200, 404);

    approvePlan();
    String timer = first(as("admin"), "job?activityId=end-date&processInstanceId=" + id);
    as("admin").post(ENGINE + "job/" + timer + "/execute", "");
    assertThat(owner.send("DELETE", "/api/runs/" + change(), "").status()).isEqualTo(403);
    approvePlan();
    String paper = attach("paper.txt");
    assertThat(owner.send("DELETE", proposal, "").status()).isEqualTo(409);
    complete(owner, "results=Found publish=false");
    assertThat(stranger.get(paper).status()).isEqualTo(404);

    assertThat(mentor.send("PUT", project + "/published", "{'published':true}").status())
        .isEqualTo(403);
    owner.send("PUT", project + "/published", "{'published':true}");
    JsonNode exhibit = stranger.get(project).json();
    assertThat(exhibit.at("/results/text").asText()).isEqualTo("Found");
    assertThat(exhibit.at("/attachments/0/isResult").asBoolean()).isTrue();
    assertThat(exhibit.toString())
        .doesNotContain(
            "Confidential", "asked-mentor", "owning-applicant", "proposal", "cores", "lab");
    assertThat(Stream.of(paper, proposal))
        .map(path -> stranger.get(path).status())
        .containsExactly(200, 404);

    owner.send("PUT", project + "/published", "{'published':false}");
    assertThat(Stream.of(project, paper))
        .map(path -> stranger.get(path).status())
        .containsOnly(404);
  }

  @Test
  void anotherApplicantGetsNothingFromTheEngineOrTheRuns() {
    String file = attach("proposal.txt");
    String task = ENGINE + "task/" + first(owner, "task?processInstanceId=" + id);
    assertThat(owner.get(task + "/variables").text()).contains(id);

    assertThat(
            Stream.of(
                "task",
                "process-instance",
                "execution",
                "variable-instance",
                "history/process-instance",
                "history/task",
                "history/variable-instance",
                "history/detail",
                "history/activity-instance",
                "history/user-operation",
                "history/identity-link-log",
                "history/decision-instance"))
        .allSatisfy(list -> assertThat(stranger.get(ENGINE + list).text()).isEqualTo("[]"));
    assertThat(
            Stream.of(
                stranger.get(task),
                stranger.get(task + "/variables"),
                stranger.get(ENGINE + "process-instance/" + id + "/variables"),
                stranger.post(task + "/complete", variables("decision=delete")),
                stranger.get("/api/runs/" + id),
                stranger.send("DELETE", "/api/runs/" + id, ""),
                stranger.send("DELETE", file, ""),
                upload(stranger, "mine.txt", "x")))
        .extracting(Client.Reply::status)
        .isSubsetOf(403, 404);
    assertThat(owner.get(file).status()).isEqualTo(200);
  }

  @Test
  void projectLoginsGetNoOtherRights() {
    assertThat(Stream.of("right-size-containers", "change-share", "revert-plan"))
        .map(key -> owner.post(START.formatted(key), variables("cluster=lab")).status())
        .containsOnly(404);
    assertThat(mentor.post(START.formatted("review-project"), variables("title=Mine")).status())
        .isEqualTo(403);
    assertThat(Stream.of("ledger", "incidents", "connectors", "savings", "jobs"))
        .map(path -> owner.get("/api/" + path).status())
        .containsOnly(403);
    assertThat(stranger.get("/api/plans").json()).isEmpty();
    assertThat(
            owner
                .send(
                    "PUT", ENGINE + "process-instance/" + id + "/variables/bodies", "{'value':''}")
                .status())
        .isEqualTo(403);
    assertThat(owner.get("/api/projects/choices").text()).contains("asked-mentor", "\"lab\"");
    assertThat(as("worker").get("/api/projects/choices").text()).doesNotContain("asked-mentor");
  }

  @Test
  void attachmentsHaveLimits() {
    assertThat(owner.post(project + "/attachments?name=a", "{}").text()).contains("octet-stream");
    assertThat(upload(owner, "large", "x".repeat(TEN_MB + 1)).get("message")).contains("10 MB");
    assertThat(Stream.of("..%2Fup", "two%0D%0Alines", "%20", "n".repeat(201)))
        .map(name -> upload(owner, name, "x").status())
        .containsOnly(400);
    assertThat(upload(owner, "largest", "x".repeat(TEN_MB)).json().path("bytes").asInt())
        .isEqualTo(TEN_MB);

    List<String> files = IntStream.range(1, 20).mapToObj(n -> attach("file" + n)).toList();
    assertThat(upload(owner, "extra", "x").status()).isEqualTo(409);
    owner.send("DELETE", files.get(0), "");
    assertThat(owner.get(files.get(0)).status()).isEqualTo(404);
    assertThat(upload(owner, "extra", "x").status()).isEqualTo(200);
  }

  @Test
  void aPageIsServedOnlyAsADownload() {
    String name = "%E6%8A%A5%E5%91%8A.html";
    String file = project + "/attachments/" + upload(owner, name, "<h1>Hi</h1>").get("id");
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(owner.server() + file))
            .header("Accept", "text/html")
            .header(
                "Authorization",
                "Basic "
                    + Base64.getEncoder()
                        .encodeToString(owner.login().orElseThrow().getBytes(UTF_8)))
            .build();

    HttpResponse<String> reply =
        HttpClient.newHttpClient().sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();

    assertThat(reply.body()).isEqualTo("<h1>Hi</h1>");
    assertThat(reply.headers().allValues("Content-Type"))
        .containsExactly("application/octet-stream");
    assertThat(reply.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
    assertThat(reply.headers().firstValue("Content-Disposition").orElseThrow())
        .startsWith("attachment;")
        .endsWith(name);
  }

  private String attach(String name) {
    return project + "/attachments/" + upload(owner, name, "Text").get("id");
  }

  private Client.Reply upload(Client user, String name, String content) {
    return user.send(
        "POST",
        project + "/attachments?name=" + name,
        content,
        "Content-Type",
        "application/octet-stream");
  }

  private void complete(Client user, String answer) {
    complete(user, id, answer);
  }

  private String change() {
    return first(as("admin"), "process-instance?superProcessInstance=" + id);
  }

  private void approvePlan() {
    String carrier = first(as("admin"), "process-instance?superProcessInstance=" + change());
    complete(as("approver"), carrier, "decision=approve");
  }

  private static void complete(Client user, String instance, String answer) {
    String task = first(user, "task?processInstanceId=" + instance);
    Client.Reply reply = user.post(ENGINE + "task/" + task + "/complete", variables(answer));
    assertThat(reply.status()).as(reply.text()).isEqualTo(204);
  }

  /** Waits for the engine to list something, and returns its id. */
  private static String first(Client user, String query) {
    return await()
        .atMost(Duration.ofSeconds(60))
        .until(
            () -> user.get(ENGINE + query).json().at("/0/id").asText(), found -> !found.isEmpty());
  }

  private static List<Integer> statuses(List<Client> users, String path) {
    return users.stream().map(user -> user.get(path).status()).toList();
  }

  /** From "name=value name=value". */
  private static String variables(String pairs) {
    return Stream.of(pairs.split(" "))
        .map(pair -> "'" + pair.replace("=", "':{'value':'") + "'}")
        .collect(joining(",", "{'variables':{", "}}"));
  }

  private static Client member(String user, String group) {
    as("admin")
        .post(
            ENGINE + "user/create",
            "{'profile':{'id':'%s'},'credentials':{'password':'a test'}}".formatted(user));
    as("admin").send("PUT", ENGINE + "group/%s/members/%s".formatted(group, user), "");
    return new Client(RunningServer.address(), Optional.of(user + ":a test"));
  }
}
