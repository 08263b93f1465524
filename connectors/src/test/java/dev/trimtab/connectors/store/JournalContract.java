package dev.trimtab.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

abstract class JournalContract extends StoreFixture {
  JournalContract(DataSource empty) {
    super(empty);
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
  void theJournalCountsStartsAndFailuresInAPeriod() {
    Plan plan = plan("pipeline", SCOPE, 3);
    Journal journal = store.journal();
    journal.takeInHand(journal.pending(plan.id()).subList(0, 1));
    journal.setStartedAt(journal.get(plan.id(), 1), NOW);
    journal.setStartedAt(journal.get(plan.id(), 2), NOW.plusSeconds(90));
    journal.setChangedAt(journal.get(plan.id(), 2), NOW);
    journal.setFailedAt(journal.get(plan.id(), 2), NOW.plusSeconds(95));

    assertThat(journal.inHand(plan.id())).extracting(JournalEntry::number).containsExactly(1);
    List<String> kinds = List.of(SCOPE.kind());
    assertThat(journal.startsSince("prod", List.of("other"), false, NOW.plusSeconds(30))).isZero();
    assertThat(journal.startsSince("prod", kinds, false, NOW.plusSeconds(30))).isEqualTo(1);
    assertThat(journal.startsSince("prod", kinds, true, NOW.minusSeconds(1))).isZero();
    assertThat(journal.startsSince("test", kinds, false, NOW.minusSeconds(1))).isZero();
    assertThat(journal.tollSince(NOW, List.of())).isEqualTo(new Toll(1, 1));
    assertThat(journal.tollSince(NOW, kinds)).isEqualTo(new Toll(0, 0));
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
  void aKindsRecentFailuresAndSuccessesAreFoundAcrossPlans() {
    Journal journal = store.journal();
    String id = plan("pipeline", SCOPE, 4).id();
    for (int number = 1; number <= 3; number++) {
      journal.setStartedAt(journal.get(id, number), NOW.plusSeconds(number));
    }
    journal.move(journal.get(id, 1), ActionState.VERIFIED, Optional.empty());
    journal.move(journal.get(id, 2), ActionState.APPLIED, Optional.empty());
    journal.setFailedAt(journal.get(id, 3), NOW.plusSeconds(9));
    journal.move(journal.get(id, 3), ActionState.FAILED, Optional.empty());

    assertThat(journal.startedAfter("prod", NOW.plusSeconds(1)))
        .extracting(JournalEntry::target)
        .containsExactlyInAnyOrder("t2", "t3");
    assertThat(journal.failedSince("prod", "resize", NOW))
        .extracting(JournalEntry::target)
        .containsExactly("t3");
    assertThat(journal.failedSince("prod", "resize", NOW.plusSeconds(9))).isEmpty();
    assertThat(journal.successesSince("prod", "resize", NOW))
        .containsExactly(new Success("1", "2", NOW.plusSeconds(2)));
    assertThat(journal.successesSince("prod", "another", NOW)).isEmpty();
  }
}
