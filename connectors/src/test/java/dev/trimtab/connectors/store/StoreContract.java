package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.connectors.load.MeasuredLoad.Sample;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the store must do on every database. */
abstract class StoreContract {
  private static final Instant NOW = Instant.parse("2026-10-25T00:30:00Z");
  private static final Scope SCOPE = new Scope("resize", "prod", "namespace=shop");
  private static final Saving CORES =
      new Saving("CPU", 1.5, "cores", "before", Saving.Basis.MODELLED);

  private DataSource database;
  private Store store;

  /** A database with no tables of Trimtab's. */
  abstract DataSource emptyDatabase();

  @BeforeEach
  void migrate() {
    database = emptyDatabase();
    Jdbi.create(database)
        .useHandle(handle -> handle.execute("create table someone_elses (id int)"));
    Store.migrate(database);
    store = Store.independent(database);
  }

  @Test
  void aWatchedFileIsClaimedOnceForEachOfItsStates() {
    WatchedFiles watched = store.watchedFiles();
    WatchedFile grown = new WatchedFile("raw/a_b/w3.fits", 5760, 2);

    assertThat(watched.claim(List.of(new WatchedFile(grown.path(), 2880, 1)))).isTrue();
    assertThat(watched.claim(List.of(grown, new WatchedFile("raw/a-b/w3.fits", 1, 1)))).isTrue();
    assertThat(watched.claim(List.of(grown))).isFalse();
    assertThat(watched.under("raw/a_b/")).containsExactly(grown);
  }

  @Test
  void aHostKeepsItsNewestWattsOfEachFiveMinutes() {
    PowerReadings power = store.powerReadings("prod");
    var newer = new PowerReadings.Row("a", 899, 875.5, "DCMI", Optional.empty());
    var next = new PowerReadings.Row("a", 900, 870, "DCMI", Optional.of(56.0));
    var unread =
        new PowerReadings.Attempt("b", 900, Optional.empty(), Optional.empty(), Optional.of("No."));
    power.put(List.of(new PowerReadings.Row("a", 599, 1, "DCMI", Optional.empty())));
    power.put(List.of(next, new PowerReadings.Row("a", 600, 234, "DCMI", Optional.of(0.0))));
    power.put(List.of(newer));
    power.setAttempts(List.of(unread));
    power.deleteBefore(600);

    assertThat(power.between(0, 1200)).containsExactly(newer, next);
    assertThat(power.attempts()).containsExactly(unread);
    assertThat(store.powerReadings("other").between(0, 1200)).isEmpty();
  }

  @Test
  void aPeriodOfWattsIsClaimedOnceThoughClocksDiffer() {
    PowerReadings power = store.powerReadings("prod");
    power.setUp();
    LongPredicate claim =
        period ->
            store.writeUnflushed(
                () -> {
                  power.lock();
                  return power.claim(period);
                });

    assertThat(LongStream.generate(() -> 900).limit(8).parallel().filter(claim)).hasSize(1);
    assertThat(claim.test(600)).isFalse();
    assertThat(claim.test(90_000)).isTrue();
    assertThat(claim.test(1200)).isTrue();
  }

  @Test
  void anOverviewThatWasStoredBeforeThereWereWattsIsRead() {
    String stored =
        "{\"figures\":[],\"hosts\":null,\"facts\":[],\"attachments\":[],\"shortfalls\":[]}";

    assertThat(Json.read(stored, Overview.class)).isEqualTo(Overview.NONE);
  }

  @Test
  void aWorkersReportsAddUpWithinFiveMinutes() {
    WorkerLoads loads = store.workerLoads();
    loads.add("prod", NOW.minusSeconds(1), new LoadReport("one", 15, 1, 100, List.of()));
    loads.add("prod", NOW, new LoadReport("one", 15, 3, 700, List.of()));
    loads.add("prod", NOW.plusSeconds(299), new LoadReport("one", 15, 12, 400, List.of()));
    loads.deleteBefore("prod", NOW);

    assertThat(loads.between("prod", Instant.EPOCH, NOW.plusSeconds(300)).samples())
        .containsExactly(
            new Sample(NOW.getEpochSecond(), new LoadReport("one", 30, 15, 700, List.of())));
  }

  @Test
  void observationsWaitWithTheirTagsAndGoWithTheirRun() {
    StoredObservations observations = store.observations();
    store.runs().add("night", "preprocess", Optional.empty(), "watcher", Run.NO_CLUSTER, NOW);
    for (String id : List.of("a", "b")) {
      observations.add(id, "night", id.charAt(0), "{}", Map.of("OBJECT", id));
    }
    observations.handBack("a", "first");
    observations.publish("a", "out/a.fits");
    assertThat(observations.waitingTags()).containsExactly(Map.of("OBJECT", "b"));

    observations.cancel("night", "Cancelled.");
    assertThat(observations.ofRun("night"))
        .map(StoredObservation::state)
        .containsExactly(StoredObservation.State.PUBLISHED, StoredObservation.State.CANCELLED);

    store.runs().end("night", false, "Cancelled.", NOW);
    store.runs().deleteBare("watcher", NOW.plusSeconds(1));
    assertThat(observations.count("night")).isZero();
  }

  @Test
  void plansThatFreeAndTakeInTurnShowAsTheirMeanLevel() {
    Instant midnight = Instant.parse("2026-10-20T00:00:00Z");
    // Each day, 8 cores are free from 18:00 to 24:00, and 1.5 all along.
    save("prod", 1.5, midnight);
    for (int day = 0; day < 3; day++) {
      save("prod", 8, midnight.plusSeconds((24 * day + 18) * 3600L));
      save("prod", -8, midnight.plusSeconds((24 * day + 24) * 3600L));
    }
    save("other", 100, midnight);
    Instant noon = midnight.plusSeconds(84 * 3600);
    SavingTotals savings = store.statistics().savings();

    SavingCourse all = savings.courses(Optional.of("prod"), Period.ALL, noon).get(0);
    SavingCourse day = savings.courses(Optional.empty(), Period.DAY, noon).get(0);

    assertThat(all.steps())
        .map(SavingCourse.Level::realised)
        .containsExactly(0., 3.5, 3.5, 3.5, 1.5);
    assertThat(all.now()).isEqualTo(new Balance(Balance.Figure.of(CORES), 3, 0, 1.5));
    assertThat(day.mean().realised()).isCloseTo(103.5, within(1e-9));
    assertThat(day.mean().promised()).isCloseTo(207, within(1e-9));
    assertThat(savings.fitting(noon)).isEqualTo(Period.MONTH);
    assertThat(store.statistics().rollbacks(Page.ALL)).isEmpty();
  }

  /** A plan that realised half of its promise. */
  private void save(String cluster, double cores, Instant time) {
    List<Balance> balances =
        Balance.of(List.of(CORES.withAmount(2 * cores)), List.of(CORES.withAmount(cores)));
    store.run(() -> store.statistics().savings().add(cluster, balances, time));
  }

  @Test
  void anOverviewAndItsFilesStayAsTheyWereUntilTheirPlanGoes() {
    Plan plan = plan("pipeline", SCOPE, 1);
    Attachment file = new Attachment("app.yaml", "数据: '\0'\r\n", List.of("t1"));
    Figure figure = new Figure("Imbalance", 0.3, 0.1, "", "Less is better.");
    Overview overview =
        new Overview(List.of(figure), Optional.empty(), List.of(), List.of(file), List.of());

    store.overviews().add(plan.id(), overview);

    assertThatThrownBy(() -> store.overviews().add(plan.id(), overview.timeless()))
        .hasCauseInstanceOf(SQLException.class);
    assertThat(store.overviews().of(plan.id())).isEqualTo(overview);
    assertThat(store.overviews().attachedText(file.digest())).contains(file.text());
    store.plans().delete(plan);
    assertThat(store.overviews().asStored(plan.id())).isEmpty();
  }

  @Test
  void aPlanComesBackAsItWasStored() {
    PlannedAction action =
        new PlannedAction(
            1,
            1,
            List.of(7, 8),
            "o'brien/数据/\"x\"; --",
            "{\"m\":1}",
            "{\"m\":2}",
            "1m",
            "2m",
            "x".repeat(20_000),
            true,
            Optional.of("web"),
            List.of(CORES),
            new Evidence(
                List.of(new Risk("Fill", 0.5, Risk.Measure.SHARE, Risk.Level.HIGH)),
                Optional.of("{}")));
    List<Skip> skipped = List.of(new Skip("b", "Too young."), new Skip("a", "Right."));
    Origin origin = origin("pipeline", SCOPE);

    String id =
        store
            .plans()
            .add(
                new Draft(
                    origin,
                    Optional.empty(),
                    true,
                    "Resize",
                    List.of(action),
                    skipped,
                    NOW.plusSeconds(60)),
                NOW)
            .id();
    Store.migrate(database);

    assertThat(store.plans().find(id))
        .contains(
            new Plan(
                id,
                origin,
                Optional.empty(),
                true,
                "Resize",
                NOW,
                NOW.plusSeconds(60),
                Optional.empty(),
                Optional.empty(),
                PlanState.PROPOSED,
                Optional.empty()));
    assertThat(store.journal().of(id)).extracting(JournalEntry::action).containsExactly(action);
    assertThat(store.plans().skipped(id)).isEqualTo(skipped);
  }

  @Test
  void timesInTheRepeatedHourOfAutumnStayApart() {
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      for (Instant time : List.of(NOW, NOW.plusSeconds(3600))) {
        store.dueTimes().set(new DueTime("daily", "0 6 * * *", time));
        assertThat(store.dueTimes().find("daily").orElseThrow().dueAt()).isEqualTo(time);
      }
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void listsNewestFirstAndOnlyWhatAPartyMaySee() {
    Plan mine = plan("pipeline", SCOPE, 1);
    Plan asked = plan("other", new Scope("resize", "test", ""), 1);
    Plan foreign = plan("other", SCOPE, 1);
    store.plans().ask(asked.id(), "shop-owners");
    store.plans().move(foreign, PlanState.EXPIRED, Optional.empty());
    var party = Optional.of(new PlanFilter.Party("pipeline", List.of("shop-owners")));
    var nobody = Optional.of(new PlanFilter.Party("stranger", List.of()));
    PlanFilter all = new PlanFilter(Optional.empty(), Optional.empty(), Optional.empty());

    assertThat(ids(all, Page.ALL)).containsExactly(foreign.id(), asked.id(), mine.id());
    assertThat(ids(all, new Page(1, 1))).containsExactly(asked.id());
    assertThat(ids(new PlanFilter(Optional.empty(), Optional.empty(), party), Page.ALL))
        .containsExactly(asked.id(), mine.id());
    assertThat(ids(new PlanFilter(Optional.empty(), Optional.empty(), nobody), Page.ALL)).isEmpty();
    assertThat(
            ids(
                new PlanFilter(
                    Optional.of("prod"), Optional.of(PlanState.PROPOSED), Optional.empty()),
                Page.ALL))
        .containsExactly(mine.id());
  }

  @Test
  void onlyOneOfManyWritersMovesAnAction() throws Exception {
    JournalEntry entry = store.journal().get(plan("pipeline", SCOPE, 1).id(), 1);

    assertThat(
            together(
                () ->
                    store.write(
                        () -> store.journal().move(entry, ActionState.APPLYING, Optional.empty()))))
        .containsOnlyOnce(true);
  }

  @Test
  void takingTurnsLetsOnlyOnePlanLockATarget() throws Exception {
    List<Boolean> locked =
        together(
            () -> {
              Plan plan = plan("pipeline", SCOPE, 1);
              return store.write(
                  () -> {
                    store.take(Store.Turn.APPLY);
                    boolean free = store.locks().holder("prod", "t1").isEmpty();
                    if (free) {
                      store.locks().lock(plan, "t1");
                    }
                    return free;
                  });
            });

    assertThat(locked).containsOnlyOnce(true);
  }

  @Test
  void aFailedWriteLeavesNothing() {
    assertThatThrownBy(
            () ->
                store.run(
                    () -> {
                      store.run(() -> plan("pipeline", SCOPE, 2));
                      throw new IllegalStateException("half way");
                    }))
        .hasMessage("half way");

    assertThat(store.plans().open()).isEmpty();
  }

  @Test
  void aBusinessKeyIsTakenOnceAndMayBeLeftOut() {
    for (String id : List.of("r1", "r2")) {
      store.runs().add(id, "resize", Optional.empty(), "pipeline", "prod", NOW);
    }
    store.runs().add("r3", "resize", Optional.of("nightly"), "pipeline", "prod", NOW);
    store.runs().end("r3", true, "Done.", NOW);
    store.runs().end("r3", false, "Deleted.", NOW);

    assertThatThrownBy(
            () -> store.runs().add("r4", "resize", Optional.of("nightly"), "pipeline", "prod", NOW))
        .hasRootCauseInstanceOf(SQLException.class);
    assertThat(store.runs().open()).extracting(Run::id).containsExactlyInAnyOrder("r1", "r2");
    assertThat(store.runs().withBusinessKey("nightly").orElseThrow().reason()).contains("Done.");
  }

  @Test
  void theJournalCountsStartsAndFailuresInAPeriod() {
    Plan plan = plan("pipeline", SCOPE, 3);
    Journal journal = store.journal();
    journal.takeInHand(journal.pending(plan.id()).subList(0, 1));
    journal.setStartedAt(journal.get(plan.id(), 1), NOW);
    journal.setStartedAt(journal.get(plan.id(), 2), NOW.plusSeconds(90));
    journal.setChangedAt(journal.get(plan.id(), 2), NOW);
    journal.setFailedAt(journal.get(plan.id(), 2), NOW.plusSeconds(95));

    assertThat(journal.inHand(plan.id())).extracting(JournalEntry::number).containsExactly(1);
    assertThat(journal.startsSince("prod", false, NOW.plusSeconds(30))).isEqualTo(1);
    assertThat(journal.startsSince("prod", true, NOW.minusSeconds(1))).isZero();
    assertThat(journal.startsSince("test", false, NOW.minusSeconds(1))).isZero();
    assertThat(journal.tollSince(NOW)).isEqualTo(new Toll(1, 1));
    assertThat(journal.tollSince(NOW.plusSeconds(92), plan.id())).isEqualTo(new Toll(0, 1));
    assertThat(journal.tollSince(NOW, "another")).isEqualTo(new Toll(0, 0));
    assertThat(journal.changedSince("prod", "resize", NOW))
        .extracting(JournalEntry::number)
        .containsExactly(2);
  }

  @Test
  void holdsLapseAndReachAcrossSelections() {
    Hold lasting = new Hold("t1", NOW.plusSeconds(60), "Declined", true);
    store.holds().add(SCOPE, List.of(lasting, new Hold("t2", NOW, "Cooling down", false)));

    assertThat(store.holds().inForce(new Scope("resize", "prod", ""), NOW))
        .containsExactly(lasting);
    store.holds().dropLapsed(SCOPE, NOW);
    assertThat(store.holds().inForce(SCOPE, NOW.minusSeconds(1))).containsExactly(lasting);
  }

  @Test
  void aTargetKeepsOnlyItsLatestReason() {
    store
        .reasons()
        .replace(SCOPE, new Proposal<>(List.of(), List.of(new Skip("a", "Too young."))), NOW);
    store
        .reasons()
        .replace(SCOPE, new Proposal<>(List.of(), List.of(new Skip("a", "Right."))), NOW);

    assertThat(store.reasons().list(Optional.empty(), Page.ALL))
        .containsExactly(new TargetReason("prod", "resize", "a", "Right.", NOW));
  }

  @Test
  void theLedgerDecisionsAndThePauseComeBack() {
    String id = plan("pipeline", SCOPE, 1).id();
    Decision decision =
        new Decision(id, "approver", List.of(1), "digest", Optional.of("Fine."), NOW);
    LedgerEntry entry =
        new LedgerEntry(
            NOW,
            "approver",
            "plan-approved",
            Optional.of("prod"),
            Optional.of(id),
            Optional.empty(),
            "",
            List.of(CORES),
            List.of());
    Pause pause = new Pause(Pause.Mode.TRIPPED, "trimtab", "Failures.", NOW);
    assertThat(store.pauses().current().isOn()).isFalse();

    store.decisions().add(decision);
    store.ledger().add(entry);
    store.pauses().set(pause);

    assertThat(store.decisions().on(id)).contains(decision);
    assertThat(store.ledger().list(Optional.of(id), Page.ALL)).containsExactly(entry);
    assertThat(store.ledger().between(0, store.ledger().lastPosition())).containsExactly(entry);
    assertThat(store.pauses().current()).isEqualTo(pause);
  }

  @Test
  void aStandingApprovalCountsItsActionsAndItsEndedPlansCanGo() {
    store.runs().add("run", "resize", Optional.empty(), "scheduler", "prod", NOW);
    StandingBounds bounds = new StandingBounds(0.5, 3, 100, NOW.plusSeconds(60));
    store
        .standingApprovals()
        .request(store.runs().find("run").orElseThrow(), SCOPE, bounds, "Terms.", NOW);
    StandingApproval asked = store.standingApprovals().all().get(0);
    Plan ended = plan("scheduler", SCOPE, 2, Optional.of("run"));
    Plan open = plan("scheduler", SCOPE, 3, Optional.of("run"));
    store.plans().move(ended, PlanState.VERIFIED, Optional.empty());
    store.runs().end("run", true, "Done.", NOW);

    assertThat(asked.bounds()).isEqualTo(bounds);
    assertThat(
            store
                .standingApprovals()
                .move(asked, StandingApproval.State.GRANTED, Optional.of("approver"), ""))
        .isTrue();
    assertThat(
            store
                .standingApprovals()
                .move(asked, StandingApproval.State.REFUSED, Optional.empty(), ""))
        .isFalse();
    assertThat(store.plans().actionsUnder("run", NOW.minusSeconds(1))).isEqualTo(5);
    store.plans().endedUnder("run", NOW.plusSeconds(1)).forEach(store.plans()::delete);
    store.runs().deleteBare("scheduler", NOW.plusSeconds(1));
    assertThat(store.plans().ofRun("run")).containsExactly(open);
    assertThat(store.runs().find("run")).isPresent();
  }

  @Test
  void noticesLeaveInOrderWhenDueAndOutliveTheStore() {
    Notice first = notice("first");
    Notice second = notice("second");
    store.outbox().add(first, NOW);
    store.outbox().add(second, NOW);
    Outbox outbox = Store.independent(database).outbox();

    assertThat(outbox.next("chat", NOW.minusSeconds(1))).isEmpty();
    assertThat(outbox.next("mail", NOW)).isEmpty();
    assertThat(outbox.next("chat", NOW)).contains(first);
    assertThat(outbox.pendingOn("chat", "topic")).containsExactly(second, first);
    outbox.postpone(first, 1, NOW.plusSeconds(10));
    assertThat(outbox.next("chat", NOW)).contains(second);
    outbox.end(second, Notice.End.SENT, NOW.plusSeconds(1));
    assertThat(outbox.lastSent("chat", "topic")).contains(NOW.plusSeconds(1));

    outbox.deleteBefore(NOW.plusSeconds(5));
    assertThat(outbox.lastSent("chat", "topic")).isEmpty();
    assertThat(outbox.next("chat", NOW.plusSeconds(10)).map(Notice::attempts)).contains(1);
  }

  @Test
  void oneNodeHoldsAChannelUntilItLetsGoOrItsTimeRunsOut() {
    Outbox outbox = store.outbox();
    outbox.addChannel("chat");
    outbox.addChannel("chat");
    Instant later = NOW.plusSeconds(60);

    assertThat(IntStream.range(0, 8).parallel().filter(node -> outbox.hold("chat", NOW, later)))
        .hasSize(1);
    assertThat(outbox.hold("chat", later, later.plusSeconds(60))).isTrue();
    outbox.tried("chat", later, Optional.of("It hung up."));
    outbox.release("chat", later);
    assertThat(outbox.channel("chat"))
        .contains(new ChannelState("chat", later, Optional.of(later), Optional.of("It hung up.")));
  }

  @Test
  void aModelIsReplacedOnlyFromTheVersionThatWasRead() {
    String weights = "7".repeat(3_000_000);
    store.models().add("prod", "auto", Instant.EPOCH);
    StoredModel untrained = store.models().all().get(0);

    assertThat(store.models().replace(untrained, weights, "{}", NOW)).isTrue();
    assertThat(store.models().replace(untrained, "late", "{}", NOW)).isFalse();
    assertThat(store.models().postponeCheck(untrained, NOW)).isTrue();
    assertThat(store.models().postponeCheck(untrained, NOW)).isFalse();
    assertThat(store.models().weights(store.models().find("prod", "auto").orElseThrow()))
        .contains(weights);
  }

  @Test
  void aPlanIsFoundByItsInstanceAndIsRevertibleWhileAChangeIsInPlace() {
    Plan untouched = plan("pipeline", SCOPE, 1);
    Plan applied = plan("pipeline", SCOPE, 2);
    store.plans().handTo(applied.id(), applied.origin().runId(), "carrier");
    store.plans().move(untouched, PlanState.VERIFIED, Optional.empty());
    store.plans().move(applied, PlanState.PARTLY_APPLIED, Optional.empty());
    JournalEntry first = store.journal().get(applied.id(), 1);
    store.journal().setStartedAt(first, applied.createdAt());
    store.journal().move(first, ActionState.VERIFIED, Optional.empty());

    PlanFilter carried =
        new PlanFilter(
            Optional.empty(), Optional.empty(), Optional.of("carrier"), Optional.empty());
    assertThat(ids(carried, Page.ALL)).containsExactly(applied.id());
    assertThat(store.journal().yields(applied.id()))
        .extracting(Yield::state)
        .containsExactly(ActionState.VERIFIED, ActionState.PENDING);
    assertThat(store.plans().revertible(10)).extracting(Plan::id).containsExactly(applied.id());
  }

  private List<String> ids(PlanFilter filter, Page page) {
    return store.plans().list(filter, page).stream().map(Plan::id).toList();
  }

  private Plan plan(String requester, Scope scope, int actions) {
    return plan(requester, scope, actions, Optional.empty());
  }

  private Plan plan(String requester, Scope scope, int actions, Optional<String> standingId) {
    List<PlannedAction> planned =
        IntStream.rangeClosed(1, actions)
            .mapToObj(
                n ->
                    new PlannedAction(
                        n,
                        n,
                        List.of(),
                        "t" + n,
                        "1",
                        "2",
                        "1",
                        "2",
                        "Why.",
                        false,
                        Optional.empty(),
                        List.of(),
                        Evidence.NONE))
            .toList();
    return store
        .plans()
        .add(
            new Draft(
                origin(requester, scope), standingId, false, "Resize", planned, List.of(), NOW),
            NOW);
  }

  private static Origin origin(String requester, Scope scope) {
    return new Origin(
        "run",
        requester,
        scope,
        Optional.of("shop"),
        "vpa",
        true,
        Optional.empty(),
        NOW,
        1800,
        Optional.of("auto"));
  }

  private static List<Boolean> together(Callable<Boolean> work) throws Exception {
    int writers = 6;
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    try {
      List<Boolean> results = new ArrayList<>();
      for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(writers, work))) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }

  private static Notice notice(String id) {
    return new Notice(
        id, "chat", Notice.Event.PLAN_WAITING, "plan", Optional.empty(), Optional.of("topic"), 0);
  }
}
