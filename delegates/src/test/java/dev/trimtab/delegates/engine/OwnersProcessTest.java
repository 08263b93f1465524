package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.security.ApprovingGroups;
import dev.trimtab.delegates.loop.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.task.Task;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

/** In the cluster teams, the namespaces shop, radio and lab have owners, and web has none. */
class OwnersProcessTest extends ProcessTest {
  private static final Map<String, String> WHOLE = Map.of("cluster", "teams");
  private static final Map<String, String> SHOP = Map.of("cluster", "teams", "namespace", "shop");
  private static final Duration WATCH = Duration.ofMinutes(30);
  private static final String REST = "";

  @Autowired ApprovingGroups groups;

  @BeforeEach
  void twoTeams() {
    member("shopper", "shop-owners");
    member("observer", "radio-owners");
    engine.getIdentityService().deleteGroup("lab-owners");
    shards.want("shop/a", "radio/a", "web/a");
  }

  @Test
  void eachTeamIsAskedAboutItsOwnNamespaceAlone() {
    shards.want("shop/b", new Sequencing(2, List.of("radio/a"), Optional.empty()));
    ProcessInstance run = start(ShardMoves.NAME, WHOLE);

    assertThat(status(run).results().plans())
        .extracting(part -> part.namespace().orElse(REST), part -> part.approverGroup().orElse(""))
        .containsExactly(
            tuple("radio", "radio-owners"), tuple("shop", "shop-owners"), tuple(REST, "approvers"));
    assertThat(status(run).reason().orElseThrow())
        .contains("teams/radio", "(radio-owners)", "teams/shop", "(shop-owners)", "(approvers)");
    assertThat(targets(part(run, "shop"))).containsExactly("shop/a");
    assertThat(targets(part(run, REST))).containsExactly("web/a");
    assertThat(store.plans().skipped(part(run, "shop").id()))
        .containsExactly(new Skip("shop/b", "It depends on a change that others have to approve."));
    assertThat(store.plans().skipped(part(run, "radio").id())).isEmpty();
    assertThat(store.plans().skipped(part(run, REST).id())).isEmpty();
    assertThat(plans(run).stream().filter(new Caller("shopper", Set.of("shop-owners"))::maySee))
        .containsExactly(part(run, "shop"));
    assertRefused(403, "'shop-owners'", () -> say("approver", "approve", part(run, "shop")));
    assertRefused(403, "'approvers'", () -> say("shopper", "approve", part(run, REST)));
  }

  @Test
  void aWarningAboutTheWholeRunIsInEveryPlan() {
    shards.warnings.add(new Skip("(hosts)", "Their sizes could not be read."));

    assertThat(plans(start(ShardMoves.NAME, WHOLE)))
        .flatMap(plan -> store.plans().skipped(plan.id()))
        .extracting(Skip::reason)
        .containsExactlyInAnyOrder(
            "Their sizes could not be read. (for radio)",
            "Their sizes could not be read. (for shop)",
            "Their sizes could not be read.");
  }

  @Test
  void aRejectedOrFailedPlanHoldsUpNoOther() {
    shards.refusing.add("web/a");
    ProcessInstance run = start(ShardMoves.NAME, WHOLE);

    say("observer", "reject", part(run, "radio"));
    say("approver", "approve", part(run, REST));
    say("shopper", "approve", part(run, "shop"));
    pass(WATCH);

    assertThat(shards.writes).containsExactly("shop/a>new-host");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(status(run).reason().orElseThrow())
        .contains("for radio is rejected", "for shop is verified", "The plan is partly-applied");
  }

  @Test
  void aScheduleGoesOnForTheTeamsThatHaveAnswered() {
    ProcessInstance first = scheduled(WHOLE);
    assertThat(status(scheduled(WHOLE)).reason().orElseThrow()).contains("is still open");
    say("shopper", "approve", part(first, "shop"));
    pass(WATCH);
    shards.want("shop/b", "radio/b");

    ProcessInstance next = scheduled(WHOLE);

    assertThat(plans(next).stream().map(this::targets)).containsExactly(List.of("shop/b"));
    assertThat(part(first, "radio").state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void aNamespaceRunAndAWholeClusterRunSupersedeEachOther() {
    ProcessInstance whole = start(ShardMoves.NAME, WHOLE);
    ProcessInstance shop = start(ShardMoves.NAME, SHOP);

    assertThat(plans(whole))
        .extracting(Plan::state)
        .containsExactly(PlanState.PROPOSED, PlanState.SUPERSEDED, PlanState.PROPOSED);
    assertThat(plan(shop).approverGroup()).contains("shop-owners");

    start(ShardMoves.NAME, WHOLE);

    assertThat(plan(shop).state()).isEqualTo(PlanState.SUPERSEDED);
    assertThat(status(whole).endedAt()).isPresent();
    assertThat(engine.getTaskService().createTaskQuery().count()).isEqualTo(3);
  }

  @Test
  void theLimitIsSharedSoThatNoNamespaceStarvesAnother() {
    IntStream.range(0, 30).forEach(i -> shards.want("shop/s" + i));
    IntStream.range(0, 12).forEach(i -> shards.want("radio/r" + i));

    ProcessInstance run = start(ShardMoves.NAME, WHOLE);

    assertThat(plans(run).stream().map(plan -> targets(plan).size())).containsExactly(9, 10, 1);
    assertThat(store.plans().skipped(part(run, "radio").id()))
        .hasSize(4)
        .allMatch(skip -> skip.reason().contains("full at 9 of the run's 20 actions"));
  }

  @Test
  void onlyItsOwnersStandingApprovalCoversANamespace() {
    ProcessInstance wide = askStanding(Map.of("kind", ShardMoves.NAME, "cluster", "teams"));
    assertThat(status(wide).reason().orElseThrow()).contains("not cover the namespaces that have");
    decide(wide, "approver", "approve");
    ProcessInstance own =
        askStanding(Map.of("kind", ShardMoves.NAME, "cluster", "teams", "namespace", "shop"));
    assertRefused(403, "'shop-owners'", () -> decide(own, "approver", "approve"));
    decide(own, "shopper", "approve");

    ProcessInstance run = scheduled(WHOLE);

    assertThat(shards.writes).containsExactlyInAnyOrder("shop/a>new-host", "web/a>new-host");
    assertThat(part(run, "shop").standingId()).contains(own.getId());
    assertThat(part(run, "radio").state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void whatOthersWereAskedBeforeTheOwnersWereNamedNoLongerCounts() {
    decide(
        askStanding(Map.of("kind", ShardMoves.NAME, "cluster", "teams", "namespace", "shop")),
        "shopper",
        "approve");
    jdbc.update("update trimtab_standing set approver_group = 'approvers'");
    ProcessInstance run = scheduled(SHOP);
    jdbc.update("update trimtab_plan set approver_group = 'approvers'");

    assertRefused(409, "now belongs to the group 'shop-owners'", () -> approve(run));
    assertThat(shards.writes).isEmpty();
  }

  @Test
  void aRevertGoesToTheOwnersToo() {
    ProcessInstance before = approvedMoves();
    pass(WATCH);
    pass(WATCH);
    jdbc.update("update trimtab_plan set cluster = 'teams'");

    ProcessInstance revert = start("revert-plan", Map.of("planId", plan(before).id()));
    say("shopper", "approve", part(revert, "shop"));

    assertThat(plans(revert).stream().flatMap(plan -> plan.approverGroup().stream()))
        .containsExactly("radio-owners", "shop-owners", "approvers");
    assertThat(shards.hosts)
        .containsEntry("shop/a", ShardMoves.OLD)
        .containsEntry("radio/a", ShardMoves.NEW);
  }

  @Test
  void aGroupThatDoesNotExistYetIsNamedAndItsPlanWaitsForIt() throws Exception {
    shards.want("lab/a");
    ProcessInstance run = start(ShardMoves.NAME, WHOLE);
    Probe probe =
        groups.probes().stream()
            .filter(one -> one.cluster().equals(Optional.of("teams")))
            .findAny()
            .orElseThrow();

    String missing = "The group 'lab-owners' does not exist yet. Create it in the Admin app";
    assertThat(status(run).reason().orElseThrow()).startsWith(missing);
    assertThat(probe.look().call().detail()).startsWith(missing);
    say("shopper", "approve", part(run, "shop"));
    member("chemist", "lab-owners");
    say("chemist", "approve", part(run, "lab"));

    assertThat(shards.writes).containsExactly("shop/a>new-host", "lab/a>new-host");
    assertThat(probe.look().call().healthy()).isTrue();
  }

  private ProcessInstance askStanding(Map<String, String> variables) {
    return start("request-standing-approval", variables);
  }

  private List<Plan> plans(ProcessInstance run) {
    return store.plans().ofRun(run.getId());
  }

  private Plan part(ProcessInstance run, String namespace) {
    return plans(run).stream()
        .filter(plan -> plan.origin().namespace().orElse(REST).equals(namespace))
        .findFirst()
        .orElseThrow();
  }

  private List<String> targets(Plan plan) {
    return store.journal().of(plan.id()).stream().map(JournalEntry::target).toList();
  }

  private void say(String user, String decision, Plan plan) {
    Task task =
        engine
            .getTaskService()
            .createTaskQuery()
            .processInstanceId(plan.instanceId().orElseThrow())
            .singleResult();
    as(
        user,
        () ->
            engine
                .getTaskService()
                .completeWithVariablesInReturn(task.getId(), Map.of("decision", decision), false));
    runJobs();
  }
}
