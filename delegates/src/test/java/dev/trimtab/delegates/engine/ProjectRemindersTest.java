package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests.assertThat;

import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.delegates.engine.notices.Couriers;
import dev.trimtab.delegates.engine.projects.ProjectUpkeep;
import dev.trimtab.delegates.kinds.shares.Quota;
import dev.trimtab.delegates.loop.notices.Courier;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.camunda.bpm.engine.identity.User;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

/** A project never waits in silence. */
class ProjectRemindersTest extends ProjectsProcessTest {
  private static final Duration PERIOD = Duration.ofDays(3).plusMinutes(1);

  private final Receivers receivers = Receivers.RUNNING;

  @Autowired Couriers couriers;
  @Autowired ProjectUpkeep upkeep;

  @BeforeEach
  void listen() throws Exception {
    receivers.reset();
  }

  @Test
  void aLateMentorAloneIsRemindedAgainAndAgain() throws Exception {
    member("second-mentor", "mentors");
    for (User user :
        engine.getIdentityService().createUserQuery().memberOfGroup("mentors").list()) {
      user.setEmail(user.getId() + "@example.com");
      engine.getIdentityService().saveUser(user);
    }
    ProcessInstance project = apply(Map.of());
    assertThat(fire("mentor-late")).isZero();

    for (int period = 0; period < 2; period++) {
      passWallTime(PERIOD);
      fire("mentor-late");
    }

    assertThat(project).isWaitingAtExactly("mentor-review").hasPassed("mentor-reminded");
    assertThat(reminders())
        .hasSize(2)
        .allMatch(text -> text.contains("Pulsar search\nIt waits for the mentor's review."));
    assertThat(receivers.mail.getReceivedMessages()[0].getHeader("To"))
        .containsExactly("ops@example.com, mentor@example.com");
  }

  @Test
  void onlyTheLateBodiesAreRemindedAndCanStillAnswer() {
    ProcessInstance project = inReview(ALL_BODIES);
    complete(of(project, "college"), "college", APPROVE);

    passWallTime(PERIOD);
    assertThat(fire("body-late")).isEqualTo(2);
    complete(of(project, "university"), "university", APPROVE);

    assertThat(reminders()).singleElement().asString().contains("enterprise-reviewers can answer");
    complete(of(project, "enterprise"), "enterprise", APPROVE);
    assertThat(project).isWaitingAtExactly("grant").hasPassed("body-reminded");
  }

  @Test
  void lateResultsAreAskedForAgain() {
    ProcessInstance project = over();

    passWallTime(PERIOD);
    fire("results-late");

    assertThat(project).hasPassed("results-reminded");
    assertThat(reminders()).singleElement().asString().contains("the applicant's results");
    complete(only(project), "applicant", Map.of("results", "None."));
    assertThat(stored(project).state()).isEqualTo(ProjectState.FINISHED);
  }

  @Test
  void aReviewThatNobodyMayAnswerIsAnIncidentUntilSomeoneMay() {
    engine.getIdentityService().deleteMembership("university", "university-reviewers");
    member("college", "university-reviewers");
    ProcessInstance project = inReview(Map.of("cores", "9"));
    upkeep.look();
    assertThat(runtime.createIncidentQuery().count()).isZero();

    complete(of(project, "college"), "college", APPROVE);
    upkeep.look();
    upkeep.look();

    assertThat(runtime.createIncidentQuery().count()).isOne();
    assertThat(status(project).waitingFor()).contains("operators");
    assertThat(told("chat", "incident"))
        .singleElement()
        .asString()
        .contains("Nobody in the group 'university-reviewers'");

    member("university", "university-reviewers");
    upkeep.look();
    assertThat(runtime.createIncidentQuery().count()).isZero();
  }

  @Test
  void aMentorWhoHasLeftIsAnIncidentThatTheirAnswerEnds() {
    ProcessInstance project = apply(Map.of());
    engine.getIdentityService().deleteMembership("mentor", "mentors");

    upkeep.look();
    assertThat(status(project).reason().orElseThrow()).contains("no longer in the group");

    member("mentor", "mentors");
    complete(only(project), "mentor", APPROVE);
    assertThat(runtime.createIncidentQuery().count()).isZero();
  }

  @Test
  void resultsThatAreOwedBySomeoneWhoHasLeftAreAnIncident() {
    ProcessInstance project = over();
    answerPlan(project, APPROVE);
    apply(Map.of("decision", "save"));
    engine.getIdentityService().deleteMembership("applicant", "applicants");

    upkeep.look();

    assertThat(runtime.createIncidentQuery().count()).isOne();
    assertThat(status(project).reason().orElseThrow()).startsWith("The applicant 'applicant' is");
  }

  @Test
  void aSharesIncidentReachesItsClustersChannelAndTheProjectsRun() {
    ProcessInstance project = inReview(Map.of("cluster", "nightly"));
    clusters
        .simulated()
        .get("nightly")
        .shares()
        .editOutside(Quota.namespaceOf(project.getId()), Optional.of("another"), Optional.empty());

    complete(only(project), "college", APPROVE);

    assertThat(told("night", "incident")).singleElement().asString().contains("not labelled");
    assertThat(status(project).reason().orElseThrow()).contains("not labelled");
  }

  private List<String> reminders() {
    return told("chat", "project-late");
  }

  /** A channel sends one message a second. */
  private List<String> told(String channel, String event) {
    for (int second = 0; second < 4; second++) {
      couriers.all().forEach(Courier::deliver);
      passWallTime(Duration.ofSeconds(1));
    }
    return receivers.posts(channel).stream()
        .filter(post -> post.at("/trimtab/event").asText().equals(event))
        .map(post -> post.get("text").asText())
        .toList();
  }
}
