package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import java.util.List;

/**
 * Books what a run's plans saved, for a kind that learns it only after they have ended. Their
 * promise is in the totals already, so it is not added again.
 */
public record LateOutcome(Loop loop, String runId) {
  /**
   * Call it once.
   *
   * @param promiseKept the share of the promise that stays with these plans; a later plan makes the
   *     rest again
   */
  public void record(String event, String detail, double promiseKept, List<Saving> realised) {
    Store store = loop.store();
    store.run(
        () -> {
          List<Plan> plans =
              store.plans().ofRun(runId).stream().filter(plan -> !plan.state().isOpen()).toList();
          List<JournalEntry> started =
              plans.stream()
                  .flatMap(plan -> store.journal().of(plan.id()).stream())
                  .filter(entry -> entry.startedAt().isPresent())
                  .toList();
          if (started.isEmpty()) {
            return;
          }
          share(started, promiseKept, realised);
          Plan plan = store.plans().find(started.get(0).planId()).orElseThrow();
          List<Saving> promised = Totals.promised(started);
          loop.recorder()
              .plan(
                  plan,
                  event,
                  Recorder.TRIMTAB,
                  detail,
                  new Bookkeeping(times(promised, promiseKept), realised));
          List<Saving> passedOn = times(promised, promiseKept - 1);
          store
              .statistics()
              .savings()
              .add(plan.cluster(), new Bookkeeping(passedOn, realised).balances(), loop.now());
        });
  }

  /** Only the whole can be told, so each action gets as much of it as it had of the promise. */
  private void share(List<JournalEntry> started, double promiseKept, List<Saving> realised) {
    Journal journal = loop.store().journal();
    double all = started.stream().mapToDouble(LateOutcome::weight).sum();
    for (JournalEntry entry : started) {
      double share = all > 0 ? weight(entry) / all : 1.0 / started.size();
      if (share > 0) {
        journal.setRealised(entry, times(realised, share));
      }
      if (promiseKept < 1) {
        journal.setPromised(entry, times(entry.action().promised(), promiseKept));
      }
    }
  }

  private static double weight(JournalEntry entry) {
    return entry.action().promised().stream().mapToDouble(one -> Math.abs(one.amount())).sum();
  }

  private static List<Saving> times(List<Saving> savings, double factor) {
    return savings.stream().map(one -> one.withAmount(one.amount() * factor)).toList();
  }
}
