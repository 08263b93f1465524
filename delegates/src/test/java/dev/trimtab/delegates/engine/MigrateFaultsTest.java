package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.simulation.cloud.CloudFaults.Fate;
import dev.trimtab.connectors.simulation.cloud.CloudScenario;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.vms.migrating.Migrating;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.time.Duration;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

/** Whatever goes wrong, the plan says where each VM is. */
class MigrateFaultsTest extends MigrationsProcessTest {
  @Test
  void aFailedMigrationHoldsUpNoOtherAndThenBecomesAnIncident() {
    cloud.faults().afflictNext(Fate.MIGRATION_FAILS, 1);
    ProcessInstance run = carriedOut(relieve());
    String failed = vm(run, 1);

    assertThat(states(run)).isEqualTo("failed verified");
    assertThat(plan(run).state()).isEqualTo(PlanState.PARTLY_APPLIED);
    assertThat(incident(run)).contains(failed, "The migration failed", "still on compute-1");
    assertThat(status(run).waitingFor()).contains("operators");
    assertThat(on(HOT)).contains(failed);
    assertThat(actions(relieve())).extracting(JournalEntry::target).doesNotContain(failed);

    retry(run);
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(states(run)).isEqualTo("failed verified");
  }

  @Test
  void failuresInARowStopThePlan() {
    cloud.play(
        CloudScenario.experiment().with(Hypervisor.named("third"), Hypervisor.named("fourth")));
    draws(HOT, 1020);

    ProcessInstance run = failedWithoutAsking("reactive");

    assertThat(states(run)).matches("failed failed failed( skipped)+");
    assertThat(reason(run, vm(run, 4))).contains("3 of this plan's actions failed");
  }

  @Test
  void aTargetThatKeepsFailingIsAvoidedByThisPlanAndTheNext() {
    draws(HOT, 1020);

    ProcessInstance run = failedWithoutAsking("ecprf");

    assertThat(states(run)).matches("failed failed( skipped)+");
    assertThat(reason(run, vm(run, 3))).contains("last 2 migrations onto compute-2 failed");
    assertThat(status(relieve()).reason().orElseThrow()).contains("onto compute-2 keep failing");
    assertThat(overview(drain()).shortfalls().toString()).contains("avoided after failed");

    passWallTime(Duration.ofHours(1));
    assertThat(status(relieve()).planId()).isPresent();
  }

  @Test
  void aLostReplyAndALostRequestEachMakeOneMigration() {
    ProcessInstance run = relieve();
    cluster.faults().loseNextReplies(1);
    approve(run);
    cluster.faults().failNextWrites(1);
    finish(run, () -> {});

    assertThat(states(run)).isEqualTo("verified verified");
    assertThat(cloud.writeCounts()).isEqualTo(Map.of(vm(run, 1), 1, vm(run, 2), 1));
  }

  @Test
  void aMigrationPastItsDeadlineIsAbortedAndOneThatCompletesAnywayCounts() {
    cloud.faults().afflictNext(Fate.MIGRATION_NEVER_ENDS, 1);
    cloud.faults().afflictNext(Fate.MIGRATION_IGNORES_ABORT, 1);
    // A VM's learned watts vary with the tests before, so two moves are picked from more.
    draws(HOT, 1000);
    ProcessInstance run = relieve();
    answer(run, "approver", Map.of("decision", "approve", "excluded", "3-" + actions(run).size()));
    look();
    pass(Duration.ofMinutes(14));
    assertThat(reason(run, vm(run, 1))).isEqualTo("Its memory is being copied.");
    pass(Duration.ofMinutes(1));
    look();
    assertThat(reason(run, vm(run, 1))).contains("was aborted", "still on compute-1");

    finish(run, () -> {});
    assertThat(states(run)).matches("failed verified( excluded)+");
    assertThat(reason(run, vm(run, 2))).contains("completed despite the abort");
    assertThat(on(COOL)).containsExactly(vm(run, 2));
  }

  @Test
  void aVmThatBreaksIsNamedWithItsFault() {
    cloud.faults().afflictNext(Fate.MIGRATION_BREAKS_VM, 1);

    assertThat(incident(carriedOut(relieve())))
        .contains("in error on compute-1", "could not be resumed");
  }

  @Test
  void whatChangesWhileAnActionWaitsIsSeen() {
    cloud.play(CloudScenario.experiment().with(Hypervisor.named("third").limitedTo(300)));
    draws(HOT, 950);
    cloud.faults().setExtraWatts("third", 300);
    ProcessInstance run = relieve();
    approve(run);
    cloud.migrateOutside(id(vm(run, 2)), "third");
    cloud.disable(COOL, "Bad fan");
    finish(run, () -> {});

    assertThat(states(run)).matches("verified skipped( skipped)+");
    assertThat(reason(run, vm(run, 2))).contains("on third now");
    assertThat(reason(run, vm(run, 3))).contains("compute-2 is disabled");
  }

  @Test
  void aVmGoesBackFromAHotTargetOnlyToAHostThatIsLessHot() {
    ProcessInstance run = landed();
    // compute-2 is 45 W over. One VM back takes compute-1 to 21 W over, and a second to 67.
    draws(HOT, 775);
    draws(COOL, 845);
    finish(run, () -> {});

    assertThat(states(run)).isEqualTo("failed undone");
    assertThat(incident(run)).contains("compute-2 draws 8", "Not undone: It would take compute-1");
    assertThat(on(COOL)).containsExactly(vm(run, 1));
  }

  @Test
  void unknownWattsAreNotCalledHealthy() {
    ProcessInstance run = landed();
    cloud.faults().setBmcDead(COOL, true);
    finish(run, () -> {});

    assertThat(reason(run, vm(run, 1))).contains("not observed", "watts of compute-2 are unknown");
    assertThat(Totals.realised(actions(run))).isEmpty();
  }

  @Test
  void cancellingARunAbortsItsMigration() {
    ProcessInstance run = relieve();
    approve(run);
    board.cancel(store.runs().find(run.getId()).orElseThrow(), Caller.SCHEDULER);
    pass(Duration.ofMinutes(5));

    assertThat(states(run)).isEqualTo("skipped skipped");
    assertThat(on(COOL)).isEmpty();
  }

  private ProcessInstance failedWithoutAsking(String method) {
    cloud.faults().afflictNext(Fate.MIGRATION_FAILS, 9);
    decide(
        start(StandingRequest.PROCESS, Map.of("cluster", CLUSTER, "kind", Migrating.NAME)),
        "approver",
        "approve");
    ProcessInstance run = migrate("method", method);
    finish(run, () -> {});
    return run;
  }

  private ProcessInstance landed() {
    ProcessInstance run = relieve();
    approve(run);
    pass(Duration.ofMinutes(2));
    pass(Duration.ofMinutes(2));
    assertThat(states(run)).isEqualTo("applied applied");
    return run;
  }
}
