package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.simulation.cloud.CloudScenario;
import dev.trimtab.connectors.simulation.cloud.Guest;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import dev.trimtab.delegates.kinds.vms.migrating.Migrating;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrateProcessTest extends MigrationsProcessTest {
  @ParameterizedTest
  @ValueSource(strings = {"default", "ecprf", "reactive"})
  void aHotHostIsCooledAndWhatWasMeasuredIsWhatItWasOver(String method) {
    double over = watts(HOT) - 800;
    ProcessInstance run = carriedOut(migrate("method", method));

    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(plan(run).summary()).contains("lowers power over the limit by");
    assertThat(List.of(watts(HOT), watts(COOL))).allMatch(watts -> watts <= 800);
    assertThat(cloud.writeCounts().values()).hasSize(on(COOL).size()).containsOnly(1);
    Saving realised = Totals.realised(actions(run)).get(0);
    assertThat(realised.basis()).isEqualTo(Saving.Basis.MEASURED);
    assertThat(realised.amount()).isCloseTo(over, within(0.01));
  }

  @Test
  void novaLeavesItHotAndSaysSo() {
    RunStatus run = status(migrate("method", "nova"));

    assertThat(run.planId()).isEmpty();
    assertThat(run.reason().orElseThrow()).contains(HOT, "W over its limit");
  }

  @Test
  void thePlanShowsWattsAndWhatItDoesNotKnow() {
    cloud.play(CloudScenario.experiment().with(Hypervisor.named("dark")));
    cloud.faults().setBmcDead("dark", true);
    cluster.advance(Duration.ofHours(1));
    draws(HOT, 870);
    ProcessInstance run = relieve();

    assertThat(overview(run).watts().orElseThrow().added().get(COOL)).isCloseTo(92, within(15.0));
    assertThat(overview(run).facts().get(0).rows())
        .extracting(Facts.Fact::values)
        .containsExactly(List.of("Measured."), List.of("dark"));
    assertThat(
            loops
                .independent()
                .controls(plan(run))
                .picture(actions(run).get(0), cluster.now())
                .charts())
        .hasSize(2);
  }

  @Test
  void onlyTheApprovedPartMigrates() {
    draws(HOT, 950);
    ProcessInstance run = relieve();
    answer(run, "approver", Map.of("decision", "approve", "excluded", "2"));

    assertThat(states(run)).matches("applying excluded( pending)+");
    OverviewView.FigureView excess = OverviewView.of(plan(run), store).figures().get(0);
    assertThat(excess.after().orElseThrow()).isStrictlyBetween(excess.afterAll(), excess.before());
    finish(run, () -> {});
    assertThat(on(COOL)).contains(vm(run, 1), vm(run, 3)).doesNotContain(vm(run, 2));
  }

  @Test
  void aLateApprovalIsCheckedAgainstTheWattsOfNow() {
    ProcessInstance run = relieve();
    passWallTime(Duration.ofHours(20));
    cloud.faults().setExtraWatts(COOL, 500);
    carriedOut(run);

    assertThat(states(run)).isEqualTo("verified skipped");
    assertThat(reason(run, vm(run, 2))).contains("would take compute-2 to 8", "limit of 800 W");
  }

  @Test
  void aHostThatHasCooledByItselfIsLeftAlone() {
    ProcessInstance run = relieve();
    cloud.faults().setExtraWatts(HOT, -200);
    pass(Duration.ofMinutes(15));
    carriedOut(run);

    assertThat(reason(run, vm(run, 1))).startsWith("It is no longer needed");
    assertThat(cloud.writeCounts()).isEmpty();
  }

  @Test
  void twoPlansDoNotTogetherOverfillOneTarget() {
    cloud.play(
        CloudScenario.EMPTY
            .with(Hypervisor.named(HOT), Hypervisor.named("other"))
            .with(Hypervisor.named(COOL).limitedTo(310))
            .with(Guest.named("a", HOT).onlyOn(HOT, COOL))
            .with(Guest.named("b", "other").onlyOn("other", COOL)));
    ProcessInstance first = start(Migrating.NAME, novaDrain(HOT));
    ProcessInstance second = start(Migrating.NAME, novaDrain("other"));
    // Both pass the recheck of their approval, since neither has begun.
    store.pauses().set(new Pause(Pause.Mode.MANUAL, "test", "", Instant.EPOCH));
    List.of(first, second).forEach(this::approve);
    store.pauses().set(new Pause(Pause.Mode.OFF, "test", "", Instant.EPOCH));
    look();

    ProcessInstance later = states(first).endsWith("pending") ? first : second;
    assertThat(plan(later).reason()).contains("Waiting until the way onto compute-2 is free.");
    finish(later, () -> {});
    assertThat(on(COOL)).hasSize(1);
    assertThat(reason(later, vm(later, 2))).contains("over its limit of 310 W");
  }

  @Test
  void aVmThatIsBeingCreatedKeepsItsRoomAndCountsOnce() {
    cloud.play(
        CloudScenario.EMPTY
            .with(Hypervisor.named(HOT).limitedTo(290), Hypervisor.named(COOL).limitedTo(292))
            .with(Guest.named("a", HOT)));
    ProcessInstance drain = start(Migrating.NAME, novaDrain(HOT));
    Map<String, String> order =
        Map.of(
            "cluster",
            CLUSTER,
            "name",
            "new",
            "template",
            "large",
            "model",
            "last",
            "method",
            "ecprf");
    approve(start(Creating.NAME, order));
    approve(drain);
    // The new VM stays idle, so the meter shows nothing of it.
    cloud.faults().setExtraWatts(COOL, -46);
    pass(Duration.ofMinutes(1));
    look();
    assertThat(reason(drain, "a")).contains("over its limit of 292 W");

    cloud.faults().setExtraWatts(COOL, 0);
    pass(Duration.ofMinutes(1));
    HostWatts shown = overview(start(Migrating.NAME, novaDrain(HOT))).watts().orElseThrow();
    assertThat(shown.hosts().get(1).draw().orElseThrow().watts()).isCloseTo(280, within(15.0));
  }

  @Test
  void aRevertWaitsUntilTheOldHostHasRoom() {
    ProcessInstance run = carriedOut(relieve());

    assertThat(status(revert(run)).reason().orElseThrow()).contains("would take compute-1 to 8");
    cloud.faults().setExtraWatts(HOT, -200);
    assertThat(states(carriedOut(revert(run)))).isEqualTo("verified verified");
    assertThat(on(COOL)).isEmpty();
  }

  @Test
  void aStandingApprovalCoolsHostsWithoutWaitingForAWatchAndNeverDrains() {
    cloud.play(
        CloudScenario.experiment().with(Hypervisor.named("third")).withVms("x", 11, "third"));
    draws(HOT, 870);
    Map<String, String> cycle = Map.of("cluster", CLUSTER, "method", "ecprf", "model", "last");
    decide(
        start(StandingRequest.PROCESS, Map.of("cluster", CLUSTER, "kind", Migrating.NAME)),
        "approver",
        "approve");

    ProcessInstance first = scheduled(Migrating.NAME, cycle);
    assertThat(states(first)).isEqualTo("applying pending");
    assertThat(plan(first).reason()).contains("Waiting until the way off compute-1 is free.");
    RunStatus meanwhile = status(scheduled(Migrating.NAME, cycle));
    assertThat(meanwhile.planId()).isEmpty();
    assertThat(meanwhile.reason().orElseThrow()).contains("is still moving VMs off the host");

    pass(Duration.ofMinutes(2));
    pass(Duration.ofMinutes(2));
    draws("third", 820);
    ProcessInstance second = scheduled(Migrating.NAME, cycle);
    assertThat(states(first) + ", " + states(second)).isEqualTo("applied applied, applying");
    finish(second, () -> {});

    int entries = ledgerSize();
    assertThat(status(scheduled(Migrating.NAME, cycle)).planId()).isEmpty();
    assertThat(ledgerSize()).isEqualTo(entries);
    assertThat(plan(drain()).state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void badVariablesAreRefused() {
    assertRefused(400, "must be the name of one host", () -> migrate("drain", "a b"));
    assertRefused(400, "default, ecprf, nova, reactive", () -> migrate("method", "watcher"));
  }

  private static Map<String, String> novaDrain(String host) {
    return Map.of("cluster", CLUSTER, "model", "last", "method", "nova", "drain", host);
  }

  private int ledgerSize() {
    return jdbc.queryForList("select 1 from trimtab_ledger").size();
  }
}
