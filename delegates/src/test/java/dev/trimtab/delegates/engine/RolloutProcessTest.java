package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

/** Changes that share a rollout, take several calls, or go wrong half way. */
class RolloutProcessTest extends ProcessTest {
  private static final Sequencing WEB = new Sequencing(1, List.of(), Optional.of("web"));
  private static final Progress ROLLING = new Progress.Running("1 of 3 replicas are ready.");

  @Test
  void theChangesOfOneServiceShareACallThoughThePlanCutsThemApart() {
    ProcessInstance run = rolling("a", "b", "c");

    assertThat(shards.calls).containsExactly("a b c");
    assertThat(plan(run).reason()).contains("a (and 2 more): 1 of 3 replicas are ready.");
  }

  @Test
  void onlyTheGuiltyOneIsTakenBack() {
    ProcessInstance run = rolling("a", "b");
    shards.reports.put("a", new Progress.Stalled("b crash-loops."));
    shards.reports.put("b", new Progress.Failed("It was OOM-killed."));
    look();
    pass(Duration.ofMinutes(30));

    assertThat(states(run)).isEqualTo("verified undone");
    assertThat(shards.calls).containsExactly("a b", "undo b");
  }

  @Test
  void aStalledRolloutIsTakenBackAtOnceInOneCall() {
    ProcessInstance run = rolling("a", "b");
    shards.reports.replaceAll((shard, was) -> new Progress.Stalled("Its new pods are refused."));
    look();

    assertThat(states(run)).isEqualTo("undone undone");
    assertThat(reason(run, "a")).isEqualTo("Its new pods are refused.");
    assertThat(shards.calls).containsExactly("a b", "undo b a");
    assertThat(store.journal().tollSince(Instant.EPOCH, List.of()).harmful()).isOne();
  }

  @Test
  void aStepThatIsDueIsTakenUnlessThePauseIsOn() {
    rolling("a");
    shards.reports.put("a", new Progress.Due(""));
    look();
    assertThat(shards.calls).containsExactly("a", "a");

    new PauseSwitch(loops.independent()).pause("operator", "");
    look();
    assertThat(shards.calls).hasSize(2);
  }

  @Test
  void aChangeAndItsUndoTimeOutOnlyOnceTheyGetNoFurther() {
    ProcessInstance run = rolling("a");
    shards.slow.add("a");

    advanceThriceAndStall("a");
    assertThat(states(run)).isEqualTo("applying");
    pass(Duration.ofMinutes(11));
    assertThat(shards.writes).containsExactly("a>new-host", "a>old-host");

    advanceThriceAndStall("undo a");
    assertThat(states(run)).isEqualTo("applied");
    pass(Duration.ofMinutes(11));
    assertThat(incident(run))
        .contains("It made no progress for 1h.", "The undo made no progress for 1h.");
  }

  @Test
  void timeThatThePauseTakesIsNoLackOfProgress() {
    ProcessInstance run = rolling("a");
    shards.reports.put("a", new Progress.Due(""));
    PauseSwitch pause = new PauseSwitch(loops.independent());

    pause.pause("operator", "");
    pass(Duration.ofHours(3));
    pause.resume("operator");
    look();

    assertThat(states(run)).isEqualTo("applying");
    assertThat(shards.calls).containsExactly("a", "a");
  }

  @Test
  void aWaveInWhichNothingWasObservedIsFollowedByAnotherSmallOne() {
    shards.want("idle", "wobbly", "c", "d", "e");
    shards.verdicts.put("idle", any -> new Verdict.Unobserved("It has no readers.", List.of()));
    shards.verdicts.put(
        "wobbly", one -> new Verdict.Unsettled("It was " + one.baseline().orElseThrow() + "."));
    ProcessInstance run = approvedMoves();

    pass(Duration.ofMinutes(30));
    assertThat(states(run)).isEqualTo("verified applied pending pending pending");
    pass(Duration.ofHours(1));

    assertThat(states(run)).isEqualTo("verified verified applied applied pending");
    assertThat(reason(run, "idle")).isEqualTo("In place, but not observed. It has no readers.");
    assertThat(reason(run, "wobbly")).isEqualTo("In place, but not observed. It was on old-host.");
  }

  /** To come back to where it has been is no progress. */
  private void advanceThriceAndStall(String call) {
    for (int ready : List.of(1, 2, 3)) {
      shards.reports.put(call, new Progress.Running("", ready));
      pass(Duration.ofMinutes(50));
    }
    for (int ready : List.of(2, 3)) {
      shards.reports.put(call, new Progress.Running("", ready));
      pass(Duration.ofMinutes(25));
    }
  }

  private ProcessInstance rolling(String... names) {
    shards.joins = true;
    for (String name : names) {
      shards.want(name, WEB);
      shards.reports.put(name, ROLLING);
    }
    return approvedMoves();
  }
}
