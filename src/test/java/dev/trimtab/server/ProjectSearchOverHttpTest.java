package dev.trimtab.server;

import static dev.trimtab.connectors.search.Sample.titled;
import static dev.trimtab.server.RunningServer.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.search.Sample;
import dev.trimtab.connectors.store.Projects;
import dev.trimtab.delegates.engine.Stores;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server is shared, so every question names this test's own field. */
@ExtendWith(RunningServer.class)
class ProjectSearchOverHttpTest {
  private static final String LOGIN = "searcher";
  private static final String FIELD = "cometology";
  private static final List<Sample> SAMPLES =
      List.of(
          titled("search-own", "Comet <i>tails</i> 彗星").by(LOGIN),
          titled("search-hidden", "Comet orbits"),
          titled("search-exhibit", "Comet ice").review("Sloppy.").results("Much water.", true));

  @BeforeAll
  static void addProjectsAndALogin() {
    SAMPLES.forEach(sample -> projects().add(sample.field(FIELD).build()));
    as("admin")
        .post(
            "/engine-rest/user/create",
            "{'profile':{'id':'" + LOGIN + "'},'credentials':{'password':'for-this-test'}}");
    as("admin").send("PUT", "/engine-rest/group/applicants/members/" + LOGIN, "");
  }

  @AfterAll
  static void removeThem() {
    SAMPLES.forEach(sample -> projects().delete(sample.build().id()));
    as("admin").send("DELETE", "/engine-rest/user/" + LOGIN, "");
  }

  @Test
  void anApplicantFindsTheirOwnAndTheShowcase() {
    JsonNode found = get(applicant(), "", "q=comte&state=&mentor=&from=&to=&mine=");

    assertThat(found.findValuesAsText("id")).containsExactly("search-exhibit", "search-own");
    assertThat(found.get(0).fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "id title summary field team start end state showcased highlights".split(" ", -1));
    assertThat(found.at("/0/state").asText()).isEqualTo("finished");
    assertThat(found.at("/1/mentor").asText()).isEqualTo("mentor");
    assertThat(found.at("/1/start").asText()).isEqualTo("2027-03-01");
    assertThat(get(applicant(), "", "q=sloppy+orbits")).isEmpty();
    assertThat(get(as("operator"), "", "q=sloppy+orbits").findValuesAsText("id"))
        .containsExactly("search-hidden", "search-exhibit");
  }

  @Test
  void highlightsArePartsOfPlainText() {
    JsonNode found = get(applicant(), "", "q=" + URLEncoder.encode("title:\"彗*", UTF_8));

    assertThat(found.at("/0/highlights").toString().replace('"', '\''))
        .isEqualTo(
            "[{'field':'title','parts':[{'text':'Comet <i>tails</i> ','match':false},"
                + "{'text':'彗','match':true},{'text':'星','match':false}]}]");
  }

  @ParameterizedTest
  @CsvSource({
    "mine=true, search-own",
    "mentor=mentor, search-own",
    "state=with-mentor, search-own",
    "state=finished&from=2027-03-31&to=2027-04-30, search-exhibit",
    "limit=1&offset=1, search-own"
  })
  void conditionsNarrowTheList(String parameters, String id) {
    assertThat(get(applicant(), "", parameters).findValuesAsText("id")).containsExactly(id);
  }

  @Test
  void theShowcaseHasExhibitsEvenForAnOverseer() {
    JsonNode found = get(as("operator"), "/showcase", "q=water");

    assertThat(found).hasSize(1);
    assertThat(found.get(0).fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "id title summary field team start end results attachments highlights".split(" ", -1));
    assertThat(get(as("operator"), "/showcase", "q=sloppy")).isEmpty();
  }

  @Test
  void statisticsCountWhatTheCallerMayRead() {
    JsonNode own = get(applicant(), "/statistics", "");

    assertThat(own.at("/total/projects").asInt()).isEqualTo(1);
    assertThat(own.at("/total/medianDaysToDecision").isNull()).isTrue();
    assertThat(own.path("byState").findValuesAsText("key")).containsExactly("with-mentor");
    assertThat(get(as("operator"), "/statistics", "").at("/total/projects").asInt()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "?state=done, Use one of: draft",
    "?from=March, from must be a date",
    "/statistics?from=2027-02-01&to=2027-01-01, is after to",
    "?mine=maybe, true or false",
    "/showcase?limit=0, limit must be"
  })
  void aBadParameterIsNamed(String request, String cause) {
    Client.Reply reply = applicant().get("/api/projects" + request);

    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.text()).contains(cause);
  }

  @Test
  void aQueryHasAtMost200Characters() {
    assertThat(get(applicant(), "", "q=" + "a".repeat(200))).isEmpty();

    Client.Reply reply = applicant().get("/api/projects?q=" + "a".repeat(201));
    assertThat(reply.status()).isEqualTo(400);
    assertThat(reply.text()).contains("200 characters, and this has 201");
  }

  private static JsonNode get(Client client, String path, String parameters) {
    Client.Reply reply = client.get("/api/projects" + path + "?field=" + FIELD + "&" + parameters);
    assertThat(reply.status()).as(reply.text()).isEqualTo(200);
    return reply.json();
  }

  private static Client applicant() {
    return new Client(RunningServer.address(), Optional.of(LOGIN + ":for-this-test"));
  }

  private static Projects projects() {
    return RunningServer.bean(Stores.class).independent().projects();
  }
}
