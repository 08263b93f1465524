package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From an approval to changes in place: their order, their pace, and what holds them up. */
class ApplyProcessTest extends ProcessTest {
  @Test
  void aSmallFirstWaveIsVerifiedBeforeTheRest() {
    shards.want("a", "b", "c", "d");
    ProcessInstance run = approvedMoves();
    pass(Duration.ofMinutes(29));
    assertThat(states(run)).isEqualTo("applied applied pending pending");

    pass(Duration.ofMinutes(1));
    assertThat(states(run)).isEqualTo("verified verified applied applied");
  }

  @Test
  void aRecheckThatOutlastsAStepStillLeadsToAStart() {
    shards.want("a");
    shards.duringRecheck = () -> passWallTime(Duration.ofMinutes(2));

    assertThat(states(approvedMoves())).isEqualTo("applied");
  }

  @Test
  void whatAnotherPlanDidInTheSamePlaceDuringARecheckCallsForAnother() {
    shards.occupied = Set.of("the link");
    shards.want("a");
    JournalEntry other = action(approvedMoves(), "a");
    shards.wanted.clear();
    shards.want("b");
    shards.duringRecheck =
        () -> {
          passWallTime(Duration.ofSeconds(1));
          store.run(() -> store.journal().setStartedAt(other, loops.independent().now()));
        };
    ProcessInstance run = approvedMoves();
    assertThat(states(run)).isEqualTo("pending");

    shards.duringRecheck = () -> {};
    look();
    assertThat(states(run)).isEqualTo("applied");
  }

  @Test
  void whatRunsFirstIsSmallEvenIfTheFirstWaveWasExcluded() {
    shards.want("a", "b", "c", "d", "e");
    ProcessInstance run = startMoves();
    answer(run, "approver", Map.of("decision", "approve", "excluded", "1,2"));

    assertThat(states(run)).isEqualTo("excluded excluded applied applied pending");
  }

  @Test
  void itLooksBeforeEachActionAndThePlanSaysWhatItsActionsSay() {
    shards.want("done", "drifted", "plain");
    ProcessInstance run = startMoves();
    shards.hosts.putAll(Map.of("done", ShardMoves.NEW, "drifted", "third-host"));
    approve(run);
    letItFinish();

    assertThat(shards.writes).containsExactly("plain>new-host");
    assertThat(states(run)).isEqualTo("verified skipped verified");
    assertThat(reason(run, "drifted")).isEqualTo("Drifted. It is on third-host.");
    assertThat(action(run, "done").realised()).isEmpty();
    assertThat(plan(run).state()).isEqualTo(PlanState.PARTLY_APPLIED);
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
  }

  @Test
  void aFirstWaveThatWroteNothingProvesNothing() {
    shards.want("a", "b", "c", "d", "e");
    ProcessInstance run = startMoves();
    shards.hosts.putAll(Map.of("a", ShardMoves.NEW, "b", ShardMoves.NEW));
    approve(run);
    pass(Duration.ofMinutes(30));

    assertThat(states(run)).isEqualTo("verified verified applied applied pending");
  }

  @Test
  void anActionThatHasBecomeUnsafeWhileItWaitedIsSkipped() {
    shards.want("a", "b", "c");
    ProcessInstance run = approvedMoves();
    shards.unsafe.add("c");
    letItFinish();

    assertThat(states(run)).isEqualTo("verified verified skipped");
  }

  @Test
  void aChangeThatDoesNotStickIsNotMadeAgain() {
    shards.want("a");
    shards.slow.add("a");
    ProcessInstance run = approvedMoves();
    shards.dropMoves();
    letItFinish();

    assertThat(shards.writes).hasSize(1);
    assertThat(reason(run, "a")).contains("then dropped it");
  }

  @Test
  void anActionWaitsForItsSlowPrerequisite() {
    shards.want("a");
    shards.want("b", new Sequencing(1, List.of("a"), Optional.empty()));
    shards.slow.add("a");
    ProcessInstance run = approvedMoves();
    pass(Duration.ofMinutes(40));
    assertThat(states(run)).isEqualTo("applying pending");

    shards.finishMoves();
    letItFinish();
    assertThat(shards.writes).containsExactly("a>new-host", "b>new-host");
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
  }

  @Test
  void aServiceLosesOneReplicaAtATime() {
    for (String replica : List.of("web-0", "web-1")) {
      shards.want(replica, new Sequencing(1, List.of(), Optional.of("web")));
      shards.slow.add(replica);
    }
    ProcessInstance run = approvedMoves();
    look();
    assertThat(states(run)).isEqualTo("applying pending");
    assertThat(status(run).reason()).contains("Waiting until web is ready again.");

    shards.finishMoves();
    look();
    assertThat(states(run)).isEqualTo("applied applying");
  }

  @Test
  void aServiceWhoseReplicaFailedLosesNoOther() {
    Stream.of("web-0", "web-1")
        .forEach(replica -> shards.want(replica, new Sequencing(1, List.of(), Optional.of("web"))));
    shards.refusing.add("web-0");
    ProcessInstance run = approvedMoves();

    assertThat(states(run)).isEqualTo("failed skipped");
    assertThat(reason(run, "web-0")).isEqualTo("The new host refused it.");
  }

  @Test
  void theRateHoldsAcrossPlans() {
    IntStream.range(0, 10).forEach(i -> shards.want("x" + i, "y" + i));
    Stream.of("x", "y")
        .forEach(
            part ->
                approve(
                    start(ShardMoves.NAME, Map.of("cluster", SHARD_CLUSTER, "namespace", part))));
    letItFinish();
    assertThat(shards.writes).hasSize(15);

    passWallTime(Duration.ofMinutes(1));
    letItFinish();
    assertThat(shards.writes).hasSize(20).doesNotHaveDuplicates();
  }

  @Test
  void aChangedTargetCoolsDown() {
    shards.want("a");
    approvedMoves();
    letItFinish();
    shards.hosts.put("a", ShardMoves.OLD);

    assertThat(status(startMoves()).planId()).isEmpty();
    assertThat(store.reasons().list(Optional.empty(), Page.ALL))
        .singleElement()
        .satisfies(left -> assertThat(left.reason()).startsWith("Cooling down"));
    pass(loops.joining().limits().coolDown());
    assertThat(status(startMoves()).planId()).isPresent();
  }

  @Test
  void changesWaitForTheWindow() {
    shards.want("a");
    SimulatedCluster nightly = clusters.simulated().get("nightly");
    Instant noon = nightly.now().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(36));
    nightly.advance(Duration.between(nightly.now(), noon));
    ProcessInstance run = start(ShardMoves.NAME, Map.of("cluster", "nightly"));
    approve(run);
    pass(Duration.ofHours(10).minusSeconds(1));
    assertThat(status(run).reason()).contains("Waiting for a change window.");

    pass(Duration.ofSeconds(1));
    assertThat(states(run)).isEqualTo("applied");
  }

  @Test
  void thePauseStopsAllApplyingUntilItIsLifted() {
    shards.want("a", "b", "c");
    ProcessInstance run = approvedMoves();
    PauseSwitch pause = new PauseSwitch(loops.independent());
    pause.pause("operator", "Release day.");
    letItFinish();
    assertThat(states(run)).isEqualTo("verified verified pending");
    assertThat(status(run).waitingFor()).contains("operators");
    assertThat(status(run).reason()).contains("Paused by operator: Release day.");

    pause.resume("operator");
    letItFinish();
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
  }

  @Test
  void nothingStartsAfterThePlanHasExpired() {
    shards.want("a", "b", "c");
    ProcessInstance run = approvedMoves();
    passWallTime(Duration.ofHours(24));
    letItFinish();

    assertThat(states(run)).isEqualTo("verified verified skipped");
    assertThat(reason(run, "c")).contains("expired");
  }

  @Test
  void aTargetThatAnotherPlanIsChangingIsSkipped() {
    shards.want("a");
    shards.slow.add("a");
    ProcessInstance first =
        start(ShardMoves.NAME, Map.of("cluster", SHARD_CLUSTER, "namespace", "a"));
    ProcessInstance second = startMoves();
    approve(first);
    approve(second);

    assertThat(reason(second, "a")).isEqualTo("Plan " + plan(first).id() + " is changing it.");
    assertThat(shards.writes).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeletedInstanceLeavesATrueStateAndNoLocks(boolean deleteTheCaller) {
    shards.want("a", "b", "c");
    shards.slow.add("b");
    ProcessInstance run = approvedMoves();
    runtime.deleteProcessInstance((deleteTheCaller ? run : carrier(run)).getId(), "by hand", true);
    housekeeping.tidy();

    assertThat(states(run)).isEqualTo("applied failed skipped");
    assertThat(reason(run, "b")).contains("may be in place");
    assertThat(plan(run).state()).isEqualTo(PlanState.PARTLY_APPLIED);
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(store.locks().holder(SHARD_CLUSTER, "a")).isEmpty();
  }

  @Test
  void aScheduleFiresOnceWhenDueAndLeavesAWaitingPlanAlone() {
    shards.want("a");
    housekeeping.fireSchedules();
    assertThat(store.runs().open()).isEmpty();

    for (int hours : new int[] {5, 0, 1}) {
      pass(Duration.ofHours(hours));
      housekeeping.fireSchedules();
      runJobs();
    }

    assertThat(store.plans().open())
        .singleElement()
        .satisfies(plan -> assertThat(plan.origin().requester()).isEqualTo("scheduler"));
    assertThat(jdbc.queryForList("select reason from trimtab_run", String.class))
        .containsExactlyInAnyOrder(
            null, "Plan " + store.plans().open().get(0).id() + " for this scope is still open.");
  }
}
