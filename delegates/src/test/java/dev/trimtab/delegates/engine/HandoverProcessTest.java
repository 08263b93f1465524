package dev.trimtab.delegates.engine;

import static dev.trimtab.delegates.engine.ShardMoves.NEW;
import static dev.trimtab.delegates.engine.ShardMoves.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

/** Changes that people carry out, as patches for GitOps are, and changes that something reverts. */
class HandoverProcessTest extends ProcessTest {
  private static final Duration HALF_AN_HOUR = Duration.ofMinutes(30);

  @Test
  void aWholePlanIsHandedOverAtOnceAndWithdrawnWithoutAFailure() {
    IntStream.range(0, 20).forEach(n -> byHand("shard-" + n));
    ProcessInstance run = approvedMoves();

    assertThat(shards.calls).hasSize(1);
    assertThat(shards.list).hasSize(20);
    assertThat(plan(run).reason().orElseThrow())
        .contains("(and 19 more): It is on the list. It is withdrawn unless it arrives by");
    assertThat(runtime.getVariable(carrier(run).getId(), "wave")).isEqualTo("AWAITING");
    assertThat(notices("MERGE_WAITING")).isOne();

    pass(Duration.ofHours(5));
    assertThat(actions(run)).allMatch(JournalEntry::waitsForPeople);
    assertThat(store.journal().onlyWaitsForPeople(plan(run).id())).isTrue();

    pass(Duration.ofHours(2));
    assertThat(shards.list).isEmpty();
    assertThat(reason(run, "shard-0")).contains("not merged in time");
    assertThat(store.journal().tollSince(Instant.EPOCH, List.of()).harmful()).isZero();
    assertThat(actions(startMoves())).hasSize(20);
  }

  @Test
  void whatArrivesIsWatchedFromThenAndFreedWhileTheRestWaits() {
    byHand("a", "b");
    ProcessInstance run = approvedMoves();
    pass(Duration.ofHours(2));
    shards.hosts.put("a", NEW);
    look();
    assertThat(states(run)).isEqualTo("applied applying");

    pass(HALF_AN_HOUR);
    assertThat(states(run)).isEqualTo("verified applying");
    assertThat(store.locks().holder(SHARD_CLUSTER, "a")).isEmpty();
    assertThat(status(startMoves()).planId()).as("b is not proposed again").isEmpty();
  }

  @Test
  void whatIsHandedOverHoldsNoOtherWaveUp() {
    byHand("a");
    shards.want("b", "c", "d");
    ProcessInstance run = approvedMoves();
    for (int i = 0; i < 3; i++) {
      pass(HALF_AN_HOUR);
    }

    assertThat(states(run)).isEqualTo("applying verified verified verified");
  }

  @Test
  void harmHandsTheInverseOverLoudlyAndTheWatchGoesOn() {
    byHand("a", "b");
    ProcessInstance run = approvedMoves();
    shards.hosts.put("a", NEW);
    shards.sick.add("a");
    look();
    look();

    assertThat(shards.list).containsEntry("a", OLD);
    assertThat(notices("UNDO_WAITING")).isOne();
    assertThat(plan(run).reason().orElseThrow()).contains("It serves errors. Only people can undo");

    shards.hosts.put("b", NEW);
    pass(Duration.ofHours(2));
    pass(HALF_AN_HOUR);
    assertThat(states(run)).isEqualTo("applied verified");

    shards.hosts.put("a", OLD);
    look();
    assertThat(states(run)).isEqualTo("undone verified");
    assertThat(plan(run).state()).isEqualTo(PlanState.PARTLY_APPLIED);
  }

  @Test
  void anUndoThatNobodyMergesBecomesAnIncidentAndStaysOnTheList() {
    byHand("a");
    ProcessInstance run = approvedMoves();
    shards.hosts.put("a", NEW);
    shards.sick.add("a");
    look();
    pass(Duration.ofHours(7));

    assertThat(incident(run)).contains("The patch that undoes it has not been merged.");
    assertThat(shards.list).containsEntry("a", OLD);
  }

  @Test
  void anEditWhileItWaitsWithdrawsIt() {
    byHand("a");
    ProcessInstance run = approvedMoves();
    shards.hosts.put("a", "elsewhere");
    shards.reports.put("a", new Progress.Failed("It is elsewhere."));
    look();

    assertThat(states(run)).isEqualTo("skipped");
    assertThat(shards.list).isEmpty();
  }

  @Test
  void aChangeThatIsRevertedDuringOrAfterItsWatchIsReportedAndNotMadeAgain() {
    shards.want("early", "late");
    ProcessInstance run = approvedMoves();
    shards.hosts.put("early", OLD);
    pass(HALF_AN_HOUR);
    shards.hosts.put("late", OLD);
    housekeeping.lookAfterChanges(SHARD_CLUSTER);
    pass(Duration.ofHours(13));

    assertThat(reason(run, "early")).isEqualTo("It is back on its old host.");
    assertThat(action(run, "late").laterHarm()).contains("It is back on its old host.");
    RunStatus next = status(startMoves());
    assertThat(next.planId()).isEmpty();
    assertThat(next.toString()).contains("Something put an earlier change back");
    assertThat(shards.writes).hasSize(2);
  }

  @Test
  void aCancelWithdrawsWhatHasNotArrivedAndFreesItsTarget() {
    byHand("waiting", "merged");
    ProcessInstance run = approvedMoves();
    shards.hosts.put("merged", NEW);

    board.cancel(store.runs().find(run.getId()).orElseThrow(), Caller.SCHEDULER);

    assertThat(shards.list).containsOnlyKeys("merged");
    assertThat(reason(run, "waiting"))
        .isEqualTo("Cancelled by scheduler. Its patch was withdrawn.");
    assertThat(action(run, "merged").mayBeInPlace()).isTrue();
    assertThat(actions(startMoves())).extracting(JournalEntry::target).containsExactly("waiting");
  }

  @Test
  void growthThatWasPutBackWaitsForHoursAndNotForWeeks() {
    shards.wantBigger("a");
    approvedMoves();
    shards.hosts.put("a", OLD);
    look();
    assertThat(status(startMoves()).reason().orElseThrow()).contains("change back lately");

    pass(Duration.ofHours(6));

    assertThat(actions(startMoves())).hasSize(1);
  }

  private void byHand(String... names) {
    shards.want(names);
    shards.byHand.addAll(List.of(names));
  }

  private int notices(String event) {
    return jdbc.queryForList(
            "select id from trimtab_notice where channel = 'chat' and event = ?", event)
        .size();
  }
}
