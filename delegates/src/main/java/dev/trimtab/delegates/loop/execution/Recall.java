package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Loop;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Withdraws what a plan that ends early has begun or handed over, as far as it is not in place. */
public record Recall(Loop loop, Plan plan) {
  private static final Logger LOG = LoggerFactory.getLogger(Recall.class);

  /** It does not fail, since a run must end even while its cluster is down. */
  public void withdraw(String reason) {
    Logbook log = new Logbook(loop, plan);
    callOffWhatIsUnderWay(log, reason);
    withdrawHandedOver(log, reason);
  }

  /** Nobody would finish a move, and its extra replica would stay for good. */
  private void callOffWhatIsUnderWay(Logbook log, String reason) {
    try {
      for (JournalEntry entry : log.inHand()) {
        if (entry.awaitsUndo()) {
          loop.controls(plan).callOffUndo(entry);
        } else if (entry.state() == ActionState.APPLYING && loop.controls(plan).callOff(entry)) {
          log.withdrawn(entry, reason + " It was called off.");
        }
      }
    } catch (RuntimeException failure) {
      LOG.warn("The actions of the plan {} may not all be called off", plan.id(), failure);
    }
  }

  private void withdrawHandedOver(Logbook log, String reason) {
    List<JournalEntry> handedOver =
        log.inHand(ActionState.APPLYING).stream().filter(JournalEntry::isAwaited).toList();
    if (handedOver.isEmpty()) {
      return;
    }
    handedOver.forEach(log::noLongerAwaited);
    try {
      withdrawUnmerged(handedOver)
          .forEach(entry -> log.withdrawn(entry, reason + " Its patch was withdrawn."));
    } catch (RuntimeException failure) {
      LOG.warn("The patches of the plan {} may not all be withdrawn", plan.id(), failure);
    }
  }

  /** If the cluster cannot say which have arrived, all are withdrawn before that is thrown. */
  private List<JournalEntry> withdrawUnmerged(List<JournalEntry> handedOver) {
    Controls<?> controls = loop.controls(plan);
    List<JournalEntry> unmerged = new ArrayList<>(handedOver);
    try {
      controls
          .inspect(handedOver)
          .forEach(
              (entry, seen) -> {
                if (seen instanceof Inspection.AlreadyDone
                    || seen instanceof Inspection.PartlyDone) {
                  unmerged.remove(entry);
                }
              });
    } finally {
      controls.withdraw(unmerged);
    }
    return unmerged;
  }
}
