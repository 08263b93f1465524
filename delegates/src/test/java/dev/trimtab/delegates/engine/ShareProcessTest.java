package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.plan.Facts.Fact;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.shares.Allotment;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.api.PlanView;
import dev.trimtab.delegates.kinds.shares.Quota;
import dev.trimtab.delegates.kinds.shares.Sharing;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.planning.Planning;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.test.util.ReflectionTestUtils;

/** What change-share shows the approver, and does to the cluster. */
class ShareProcessTest extends ProjectsProcessTest {
  private static final String CLUSTER = "allotted";
  private static final Resources WANTED = new Resources(2000, 512 * Resources.MIB);

  @Autowired
  @Qualifier("dev.trimtab.delegates.engine.api.PlansApi")
  private Object plansApi;

  private SimulatedCluster cluster;

  @BeforeEach
  void forgetEarlierShares() {
    cluster = clusters.simulated().get(CLUSTER);
    cluster.faults().loseNextReplies(0);
    for (Allotment earlier : cluster.shares().list()) {
      cluster.shares().editOutside(earlier.namespace(), Optional.empty(), Optional.empty());
    }
  }

  @AfterEach
  void dismissTheTeamsApprovers() {
    for (String login : List.of("applicant", "observer")) {
      engine.getIdentityService().deleteMembership(login, "approvers");
    }
  }

  @Override
  Map<String, Object> application(Map<String, String> changes) {
    Map<String, Object> fields = super.application(changes);
    fields.put("cluster", CLUSTER);
    return fields;
  }

  @Test
  void theApproverSeesTheProjectBesideTheCluster() {
    active();
    approved();
    answerPlan(approved(), saying("reject"));
    startMoves();

    ProcessInstance project = approved();

    Application asked = stored(project).application();
    assertThat(plan(change(project)).origin().requester()).isEqualTo("applicant");
    assertThat(task(change(project)).getName())
        .contains("Grant 2 cores, 0.5 GiB to \"Pulsar search\"");
    assertThat(facts(project))
        .containsEntry("Title", List.of("Pulsar search"))
        .containsEntry("Applicant", List.of("applicant"))
        .containsEntry("Dates", List.of(asked.start() + " to " + asked.end()))
        .containsEntry("Approved by", List.of("mentor (mentor)", "college (college)"))
        .containsEntry("This project's quota", List.of("2 cores, 0.5 GiB"))
        .containsEntry("Granted to other projects", List.of("2 cores, 0.5 GiB"))
        .containsEntry("In other grants that wait", List.of("2 cores, 0.5 GiB"));
    assertThat(facts(project).get("Capacity").get(0))
        .startsWith(cluster.shares().capacity().millicores() / 1000 + " cores");
    assertThat(risks(change(project)))
        .map(Risk::level)
        .containsExactly(Risk.Level.LOW, Risk.Level.LOW);
    assertThat(space(project)).isEmpty();
  }

  @Test
  void theFirstGrantThatDoesNotFitIsAHighRisk() {
    long allButOurs = cluster.shares().capacity().millicores() - WANTED.millicores();
    cluster.shares().allot("project-large", "large", new Resources(allButOurs, Resources.GIB));

    assertThat(risks(change(approved()))).map(Risk::level).containsOnly(Risk.Level.LOW);

    assertThat(risks(change(approved())))
        .filteredOn(risk -> risk.level() != Risk.Level.LOW)
        .singleElement()
        .matches(risk -> risk.what().startsWith("CPU oversubscribed"))
        .matches(risk -> risk.level() == Risk.Level.HIGH && risk.amount() > 1);
  }

  @Test
  void theApplicantLearnsNothingOfOtherProjectsQuotas() {
    cluster.shares().allot("project-whole", "whole", cluster.shares().capacity());
    String id = plan(change(approved())).id();

    assertThat(ask("approver", OverviewView.class, "overview", id).facts()).hasSize(2);
    assertThat(ask("approver", PlanView.class, "plan", id, false).actions().orElseThrow())
        .singleElement()
        .matches(action -> action.risks().size() == 2);
    assertThat(ask("applicant", OverviewView.class, "overview", id).facts()).isEmpty();
    assertThat(ask("applicant", PlanView.class, "plan", id, false).actions().orElseThrow())
        .singleElement()
        .matches(action -> action.risks().isEmpty() && action.risk().isEmpty());
    assertThatThrownBy(() -> ask("applicant", Object.class, "download", id, "actions.csv", ""))
        .hasMessageContaining("Only this plan's approvers");
  }

  @Test
  void onlyTheLastRoundsReviewersAreNamed() {
    ProcessInstance project = approved();
    answerPlan(project, saying("reject"));
    assertThat(space(project)).isEmpty();

    resubmit(project, CLUSTER);
    assertThat(facts(project).get("Approved by")).hasSize(2);
    answerPlan(project, APPROVE);

    assertThat(quota(project)).contains(WANTED);
  }

  @Test
  void aWithdrawalWaitsForNoCoolDown() {
    // The cluster's clock stands still, so the grant is a moment old.
    ProcessInstance project = over();
    assertThat(quota(project)).contains(WANTED);

    answerPlan(project, APPROVE);

    assertThat(quota(project)).contains(Resources.NONE);
    assertThat(history(project)).endsWith("GRANTED WITHDRAWN");
  }

  @Test
  void aLostReplyIsFollowedByALookAndNoSecondWrite() {
    ProcessInstance project = approved();
    cluster.faults().loseNextReplies(2);

    answerPlan(project, APPROVE);

    assertThatThrownBy(() -> cluster.shares().allot("project-other", "other", WANTED))
        .as("the second fault is still to come")
        .hasMessageContaining("reply was lost");
    assertThat(quota(project)).contains(WANTED);
    assertThat(history(project)).endsWith("APPROVED GRANTED");
  }

  @Test
  void aGrantThatStoppedHalfWayIsCompleted() {
    ProcessInstance project = approved();
    editOutside(project, Optional.empty());

    answerPlan(project, APPROVE);

    assertThat(quota(project)).contains(WANTED);
  }

  @Test
  void aNamespaceThatAppearsAfterPlanningIsNotAdopted() {
    ProcessInstance project = approved();
    ProcessInstance first = change(project);
    cluster.shares().editOutside(namespace(project), Optional.empty(), Optional.empty());

    answerPlan(project, APPROVE);

    assertThat(outcome(first)).isEqualTo("failed");
    assertThat(actions(first).get(0).reason().orElseThrow()).contains("not labelled as this");
    assertThat(quota(project)).isEmpty();
    assertThat(stored(project).grant()).isEmpty();
  }

  @Test
  void aNamespaceThatIsSomeoneElsesIsAnIncidentBeforeAnyoneIsAsked() {
    ProcessInstance project = inReview(Map.of());
    cluster.shares().editOutside(namespace(project), Optional.of("another"), Optional.empty());

    complete(only(project), "college", APPROVE);

    assertThat(incident(project)).contains(namespace(project), "not labelled as this project's");
    assertThat(store.plans().open()).isEmpty();
  }

  @Test
  void aQuotaThatIsEditedAfterPlanningIsWithdrawnByTheNextPlan() {
    ProcessInstance project = over();
    ProcessInstance first = change(project);
    Resources raised = new Resources(8000, Resources.GIB);
    editOutside(project, Optional.of(raised));

    answerPlan(project, APPROVE);
    assertThat(outcome(first)).isEqualTo("failed");
    assertThat(quota(project)).contains(raised);
    passWallTime(Duration.ofHours(25));
    fire("ask-again");
    answerPlan(project, APPROVE);

    assertThat(quota(project)).contains(Resources.NONE);
  }

  @Test
  void aDeletedQuotaIsReplacedByOneOfNothing() {
    ProcessInstance project = active();
    editOutside(project, Optional.empty());
    end();

    answerPlan(project, APPROVE);

    assertThat(quota(project)).contains(Resources.NONE);
  }

  @Test
  void aRevertedGrantLeavesAQuotaOfNothingAndNothingToWithdraw() {
    ProcessInstance project = approved();
    ProcessInstance grant = change(project);
    answerPlan(project, APPROVE);

    revert(grant);
    assertThat(quota(project)).contains(Resources.NONE);
    end();

    assertThat(store.plans().open()).isEmpty();
    assertThat(history(project)).endsWith("GRANTED WITHDRAWN");
  }

  @Test
  void aRevertedWithdrawalGivesTheQuotaBackUntilUpkeepsIsApproved() {
    ProcessInstance project = over();
    ProcessInstance withdrawal = change(project);
    answerPlan(project, APPROVE);

    revert(withdrawal);
    assertThat(quota(project)).contains(WANTED);
    upkeepAfter(Duration.ofMinutes(5));
    approveTheWithdrawal();

    assertThat(quota(project)).contains(Resources.NONE);
    assertThat(only(project).getTaskDefinitionKey()).isEqualTo("report-results");
  }

  @Test
  void noCallerScheduleOrStandingApprovalChangesAShare() {
    String id = active().getId();

    for (String change : List.of("grant", "withdraw")) {
      assertRefused(
          403,
          "Only a project's review",
          () -> start(Sharing.NAME, Map.of("projectId", id, "change", change)));
    }
    assertRefused(
        403,
        "Only a project's review",
        () -> scheduled(Sharing.NAME, Map.of("projectId", id, "change", "grant")));
    assertThatThrownBy(
            () ->
                new Planning(loops.joining())
                    .check(Sharing.NAME, new Options(Map.of("cluster", CLUSTER))))
        .hasMessageContaining("Only a project's review");
    assertRefused(
        400,
        "No standing approval covers change-share",
        () -> start("request-standing-approval", Map.of("kind", Sharing.NAME, "cluster", CLUSTER)));
  }

  @Test
  void kubernetesOffersNoSharesUnlessItsSettingsSaySo() {
    assertThat(clusters.shareClusters()).containsKey(CLUSTER).doesNotContainKeys("kube", "nova");
  }

  @Test
  void useIsSampledOnceForEachSpanAndKeepsItsPeak() {
    ProcessInstance project = active();
    upkeepAfter(Duration.ZERO);

    upkeepAfter(Duration.ofHours(3));
    upkeepAfter(Duration.ZERO);
    assertThat(stored(project).grant().orElseThrow().used()).isEqualTo(new Share(1, 0.25, 3));
    upkeepAfter(Duration.ofDays(3));
    editOutside(project, Optional.of(Resources.NONE));
    upkeepAfter(Duration.ofHours(3));

    assertThat(stored(project).grant().orElseThrow().used()).isEqualTo(new Share(1, 0.25, 27));
    assertThat(store.plans().open()).isEmpty();
  }

  @Test
  void upkeepAsksOnceADayForAQuotaThatNoProcessLooksAfter() {
    ProcessInstance project = active();
    cluster.shares().allot(Quota.namespaceOf("elsewhere"), "elsewhere", WANTED);
    runtime.deleteProcessInstance(project.getId(), "By hand", true);
    housekeeping.tidy();

    upkeepAfter(Duration.ofMinutes(5));
    answer(withdrawals().get(0), "approver", saying("reject"));
    upkeepAfter(Duration.ofMinutes(5));
    assertThat(withdrawals()).isEmpty();
    passWallTime(Duration.ofDays(1));
    upkeepAfter(Duration.ZERO);
    approveTheWithdrawal();

    assertThat(quota(project)).contains(Resources.NONE);
    assertThat(stored(project).state()).isEqualTo(ProjectState.CANCELLED);
  }

  @Test
  void nobodyInTheTeamAnswersAPlanForItsShare() {
    member("observer", "approvers");
    member("applicant", "approvers");
    ProcessInstance project = approved();
    ProcessInstance grant = change(project);
    String own = "nobody reviews their own";

    assertRefused(403, own, () -> answer(grant, "observer", APPROVE));
    answerPlan(project, APPROVE);
    ProcessInstance revert = askToRevert(grant);
    assertRefused(403, own, () -> answer(revert, "applicant", saying("reject")));
    end();
    assertRefused(403, own, () -> answer(change(project), "observer", saying("reject")));

    assertThat(plan(change(project)).state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void upkeepLeavesAWithdrawalToTheReviewUntilThatLosesIt() {
    ProcessInstance project = over();
    upkeepAfter(Duration.ofMinutes(5));
    assertThat(withdrawals()).hasSize(1);
    answerPlan(project, saying("reject"));
    upkeepAfter(Duration.ofMinutes(5));
    assertThat(withdrawals()).isEmpty();

    passWallTime(Duration.ofHours(25));
    fire("ask-again");
    board.cancel(store.runs().find(change(project).getId()).orElseThrow(), Caller.SCHEDULER);
    housekeeping.tidy();
    upkeepAfter(Duration.ofMinutes(5));
    approveTheWithdrawal();

    assertThat(quota(project)).contains(Resources.NONE);
    assertThat(history(project)).endsWith("GRANTED WITHDRAWN");
  }

  @Test
  void aQuotaThatIsLeftInAnotherClusterIsWithdrawnThere() {
    ProcessInstance project = returnedWithAQuota();
    resubmit(project, SHARD_CLUSTER);
    answerPlan(project, APPROVE);

    upkeepAfter(Duration.ofMinutes(5));
    approveTheWithdrawal();

    assertThat(quota(project)).contains(Resources.NONE);
    assertThat(clusters.simulated().get(SHARD_CLUSTER).shares().find(namespace(project)))
        .hasValueSatisfying(space -> assertThat(space.quota()).contains(WANTED));
    assertThat(history(project)).endsWith("APPROVED GRANTED");
  }

  @Test
  void aWithdrawalThatALaterGrantHasOvertakenIsSkipped() {
    ProcessInstance project = returnedWithAQuota();
    upkeepAfter(Duration.ofMinutes(5));
    ProcessInstance withdrawal = withdrawals().get(0);
    resubmit(project, CLUSTER);
    answerPlan(project, APPROVE);

    approveTheWithdrawal();

    assertThat(actions(withdrawal).get(0).reason().orElseThrow()).contains("approved again");
    assertThat(quota(project)).contains(WANTED);
    assertThat(history(project)).endsWith("APPROVED GRANTED");
  }

  private ProcessInstance returnedWithAQuota() {
    ProcessInstance project = approved();
    editOutside(project, Optional.of(WANTED));
    answerPlan(project, saying("reject"));
    return project;
  }

  private void resubmit(ProcessInstance project, String to) {
    complete(only(project), "applicant", Map.of("decision", "submit", "cluster", to));
    complete(only(project), "mentor", APPROVE);
    complete(only(project), "college", APPROVE);
  }

  private void approveTheWithdrawal() {
    assertThat(withdrawals()).hasSize(1);
    approve(withdrawals().get(0));
    look();
  }

  private void end() {
    passWallTime(Duration.ofDays(10));
    fire("end-date");
  }

  private ProcessInstance askToRevert(ProcessInstance change) {
    member("operator", "operators");
    Map<String, Object> which = Map.of("planId", plan(change).id());
    ProcessInstance run =
        as("operator", () -> runtime.startProcessInstanceByKey("revert-plan", which));
    runJobs();
    return run;
  }

  private void revert(ProcessInstance change) {
    ProcessInstance run = askToRevert(change);
    approve(run);
    look();
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
  }

  private void upkeepAfter(Duration clusterTime) {
    cluster.advance(clusterTime);
    housekeeping.lookAfterShares(CLUSTER);
    runJobs();
  }

  private List<ProcessInstance> withdrawals() {
    return runtime.createProcessInstanceQuery().processDefinitionKey(Sharing.NAME).list();
  }

  private <T> T ask(String user, Class<T> answer, String endpoint, Object... arguments) {
    return answer.cast(
        as(user, () -> ReflectionTestUtils.<Object>invokeMethod(plansApi, endpoint, arguments)));
  }

  private Object outcome(ProcessInstance change) {
    return engine
        .getHistoryService()
        .createHistoricVariableInstanceQuery()
        .processInstanceId(change.getId())
        .variableName("shareOutcome")
        .singleResult()
        .getValue();
  }

  private Map<String, List<String>> facts(ProcessInstance project) {
    return store.overviews().of(plan(change(project)).id()).facts().stream()
        .flatMap(facts -> facts.rows().stream())
        .collect(toMap(Fact::label, Fact::values));
  }

  private List<Risk> risks(ProcessInstance change) {
    return actions(change).get(0).action().evidence().risks();
  }

  private void editOutside(ProcessInstance project, Optional<Resources> quota) {
    cluster.shares().editOutside(namespace(project), Optional.of(project.getId()), quota);
  }

  private Optional<Resources> quota(ProcessInstance project) {
    return space(project).orElseThrow().quota();
  }

  private Optional<Allotment> space(ProcessInstance project) {
    return cluster.shares().find(namespace(project));
  }

  private static String namespace(ProcessInstance project) {
    return Quota.namespaceOf(project.getId());
  }
}
