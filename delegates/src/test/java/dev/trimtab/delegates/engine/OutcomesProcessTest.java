package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.Rollback;
import dev.trimtab.connectors.tables.LedgerTable;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What operators are told has come of the plans. Each move promises 10 W and realises 8. */
class OutcomesProcessTest extends ProcessTest {
  @BeforeEach
  void noSavingsYet() {
    jdbc.update("delete from trimtab_saving");
  }

  @Test
  void anUndoneChangeRealisesNothingAndARevertTakesBackItsPromise() {
    shards.want("a", "b", "c", "d");
    shards.sick.add("d");
    ProcessInstance run = approvedMoves();
    letItFinish();
    assertThat(promisedAndRealised()).containsExactly(40.0, 24.0);

    approve(start("revert-plan", Map.of("planId", plan(run).id(), "actions", "1")));
    letItFinish();

    assertThat(promisedAndRealised()).startsWith(30.0);
    assertThat(store.statistics().rollbacks(Page.ALL))
        .extracting(Rollback::target, Rollback::how, rollback -> rollback.why().substring(0, 16))
        .containsExactly(
            tuple("a", "reverted", "Takes back actio"), tuple("d", "undone", "It serves errors"));
  }

  @Test
  void aSkippedActionPromisesOnlyWhenALaterPlanMakesIt() {
    shards.want("a");
    shards.unsafe.add("a");
    approvedMoves();
    letItFinish();
    shards.unsafe.clear();
    approvedMoves();
    letItFinish();

    assertThat(promisedAndRealised()).containsExactly(10.0, 8.0);
  }

  @Test
  void aRevertTakesBackNoSavingThatWasNeverRealised() {
    shards.want("a");
    ProcessInstance run = approvedMoves();
    runtime.deleteProcessInstance(run.getId(), "cancelled while it was watched");
    housekeeping.tidy();
    approve(start("revert-plan", Map.of("planId", plan(run).id())));
    letItFinish();

    assertThat(shards.writes).containsExactly("a>new-host", "a>old-host");
    assertThat(promisedAndRealised()).containsExactly(0.0, 0.0);
  }

  @Test
  void theLedgerAsCsvMarksWhatAddsUpAndKeepsTextAsText() throws IOException {
    shards.want("a");
    approvedMoves();
    letItFinish();
    new PauseSwitch(loops.independent()).pause("operator", "=1+1");
    StringWriter csv = new StringWriter();

    LedgerTable.writeCsv(store.ledger(), csv);

    assertThat(csv.toString().lines())
        .map(line -> line.replaceFirst("^[^,]*,[^,]*,([^,]*),.*,(final|true|false),", "$1 $2 "))
        .containsExactly(
            "event final"
                + " figure,unit,baseline,promised,realised,realised_measured,realised_modelled",
            "plan-proposed false power,W,the old host,10,,,",
            "plan-approved false power,W,the old host,10,,,",
            "action-applied false ,,,,,,",
            "action-verified false ,,,,,,",
            "plan-verified true power,W,the old host,10,8,8,0",
            "paused false ,,,,,,");
    assertThat(csv.toString()).contains(",'=1+1,");
  }

  @Test
  void manyChangesThatCannotBeUndoneLeaveRoomForTheAdvice() {
    List<String> names = Stream.of("a", "b").map(name -> name.repeat(400)).toList();
    names.forEach(shards::want);
    shards.sick.addAll(names);
    shards.irreversible.addAll(names);

    assertThat(incident(approvedMoves())).contains("2 not undone").endsWith("retry this step.");
  }

  @Test
  void aRetryDoesNotWaitOutTheStepsLastInterval() {
    clusters.simulated().values().forEach(cluster -> cluster.faults().failNextCalls(3));
    start("right-size-containers", Map.of("cluster", "nightly", "model", "last"));
    clusters.simulated().values().forEach(cluster -> cluster.faults().failNextCalls(0));

    assertThat(
            engine
                .getManagementService()
                .createJobQuery()
                .noRetriesLeft()
                .singleResult()
                .getDuedate())
        .isBeforeOrEqualTo(ClockUtil.getCurrentTime());
  }

  private List<Double> promisedAndRealised() {
    Balance power = store.statistics().savings().totals().get(0).balance();
    return List.of(power.promised(), power.realised());
  }
}
