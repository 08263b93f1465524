package dev.trimtab.delegates.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Rollback;
import dev.trimtab.connectors.tables.LedgerTable;
import dev.trimtab.delegates.engine.api.Downloads;
import dev.trimtab.delegates.engine.api.PlanView;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.camunda.bpm.engine.ManagementService;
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
  void aSkippedActionPromisesOnlyWhenALaterPlanMakesIt() throws IOException {
    shards.want("a");
    shards.unsafe.add("a");
    approvedMoves();
    letItFinish();
    shards.unsafe.clear();
    approvedMoves();
    letItFinish();

    assertThat(promisedAndRealised()).containsExactly(10.0, 8.0);
    assertThat(sumOfFinalRows()).containsExactly(10.0, 8.0);
  }

  @Test
  void aRevertTakesBackNoSavingThatWasNeverRealised() throws IOException {
    shards.want("a");
    ProcessInstance run = approvedMoves();
    runtime.deleteProcessInstance(run.getId(), "cancelled while it was watched");
    housekeeping.tidy();
    approve(start("revert-plan", Map.of("planId", plan(run).id())));
    letItFinish();

    assertThat(shards.writes).containsExactly("a>new-host", "a>old-host");
    assertThat(promisedAndRealised()).containsExactly(0.0, 0.0);
    assertThat(sumOfFinalRows()).containsExactly(0.0, 0.0);
  }

  @Test
  void aPlanShowsItsRevertsAndNoActionGetsTwo() {
    shards.want("a", "b");
    ProcessInstance run = approvedMoves();
    letItFinish();
    Map<String, String> all = Map.of("planId", plan(run).id());
    ProcessInstance first = start("revert-plan", Map.of("planId", plan(run).id(), "actions", "1"));
    ProcessInstance rest = start("revert-plan", all);
    String firstId = plan(first).id();

    assertThat(store.plans().skipped(plan(rest).id()))
        .containsExactly(new Skip("a", "Its revert waits in plan " + firstId + "."));
    assertRefused(409, "has a revert already", () -> start("revert-plan", all));
    approve(first);
    letItFinish();
    assertThat(PlanView.brief(plan(run), store).revertedBy())
        .containsExactly(
            new PlanView.Revert(firstId, "verified", 1, 0),
            new PlanView.Revert(plan(rest).id(), "proposed", 0, 1));

    answer(rest, "approver", Map.of("decision", "reject"));
    assertThat(PlanView.of(plan(run), store).actions().orElseThrow())
        .extracting(PlanView.ActionView::revertible, PlanView.ActionView::revertedBy)
        .containsExactly(
            tuple(false, Optional.of(new PlanView.ActionRevert(firstId, true))),
            tuple(true, Optional.empty()));
  }

  @Test
  void patchesHoldNoChangeThatWasGivenUp() throws IOException {
    ProcessInstance run = startRightSizing();
    List<JournalEntry> entries = actions(run);
    Map<String, String> withoutFive = patches(run, "1-5");
    store.plans().move(plan(run), PlanState.PARTLY_APPLIED, Optional.empty());
    store.journal().move(entries.get(0), ActionState.UNDONE, Optional.of("OOM-killed."));
    store.journal().move(entries.get(1), ActionState.FAILED, Optional.of("Refused."));
    store.journal().move(entries.get(2), ActionState.SKIPPED, Optional.of("Drifted."));
    store.journal().move(entries.get(3), ActionState.VERIFIED, Optional.empty());
    store.journal().noteLaterHarm(entries.get(3), "OOM-killed later.");
    store.journal().move(entries.get(4), ActionState.VERIFIED, Optional.empty());
    store.journal().move(entries.get(5), ActionState.VERIFIED, Optional.empty());
    // The simulator is shared, so a second plan stands in for a revert that wrote to it.
    ProcessInstance revert = startRightSizing();
    store
        .journal()
        .move(action(revert, entries.get(4).target()), ActionState.VERIFIED, Optional.empty());
    jdbc.update(
        "update trimtab_plan set reverts = ? where id = ?", plan(run).id(), plan(revert).id());

    Map<String, String> files = patches(run, "");

    assertThat(files.remove("left-out.txt"))
        .isEqualTo(
            """
            %s: It is undone. OOM-killed.
            %s: It is failed. Refused.
            %s: It is skipped. Drifted.
            %s: OOM-killed later.
            %s: It was reverted by plan %s.
            """
                .formatted(
                    entries.get(0).target(),
                    entries.get(1).target(),
                    entries.get(2).target(),
                    entries.get(3).target(),
                    entries.get(4).target(),
                    plan(revert).id()));
    assertThat(files).isNotEmpty().isEqualTo(withoutFive);
    assertNoPatches(run, "2-" + entries.size(), "OOM-killed");
  }

  @Test
  void aPlanThatWasNeverApprovedHasNoPatches() {
    ProcessInstance older = startRightSizing();
    ProcessInstance newer = startRightSizing();
    passWallTime(Duration.ofDays(2));
    ManagementService jobs = engine.getManagementService();
    jobs.executeJob(
        jobs.createJobQuery()
            .processInstanceId(carrier(newer).getId())
            .activityId("expiry")
            .singleResult()
            .getId());
    runJobs();

    assertNoPatches(older, "", "is superseded");
    assertNoPatches(newer, "", "is expired");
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
    startRightSizing();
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

  private ProcessInstance startRightSizing() {
    return start("right-size-containers", Map.of("cluster", "nightly", "model", "last"));
  }

  private Map<String, String> patches(ProcessInstance run, String excluded) throws IOException {
    byte[] bytes =
        new Downloads(loops.independent(), plan(run)).file("patches.zip", excluded).bytes();
    Map<String, String> files = new TreeMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
        files.put(file.getName(), new String(zip.readAllBytes(), UTF_8));
      }
    }
    return files;
  }

  private void assertNoPatches(ProcessInstance run, String excluded, String why) {
    assertThatThrownBy(() -> patches(run, excluded))
        .hasMessageContaining(why)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.ground().status()).isEqualTo(409));
  }

  /** Promised and realised, added up from the CSV as the manual says. */
  private List<Double> sumOfFinalRows() throws IOException {
    StringWriter csv = new StringWriter();
    LedgerTable.writeCsv(store.ledger(), csv);
    List<String[]> rows =
        csv.toString()
            .lines()
            .filter(line -> line.contains(",true,power,"))
            .map(line -> line.replaceFirst(".*,the old host,", "").split(","))
            .toList();
    return Stream.of(0, 1)
        .map(column -> rows.stream().mapToDouble(row -> Double.parseDouble(row[column])).sum())
        .toList();
  }

  private List<Double> promisedAndRealised() {
    Balance power = store.statistics().savings().totals().get(0).balance();
    return List.of(power.promised(), power.realised());
  }
}
