package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Skip;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class PlansContract extends StoreFixture {
  PlansContract(DataSource empty) {
    super(empty);
  }

  @Test
  void anOverviewThatWasStoredBeforeThereWereWattsIsRead() {
    String stored =
        "{\"figures\":[],\"hosts\":null,\"facts\":[],\"attachments\":[],\"shortfalls\":[]}";

    assertThat(Json.read(stored, Overview.class)).isEqualTo(Overview.NONE);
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
}
