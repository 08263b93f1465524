package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.EpochTerm;
import dev.trimtab.connectors.store.Epochs;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredEpoch;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The life of one cluster's epochs once they have leave: one at a time is in force. */
final class Steering {
  private final Loop loop;
  private final GreenCluster cluster;
  private final Epochs epochs;
  private final Helmsman helmsman;
  private final Closing closing;

  Steering(Loop loop, GreenCluster cluster) {
    this.loop = loop;
    this.cluster = cluster;
    this.epochs = loop.store().epochs();
    this.helmsman = new Helmsman(cluster, loop.wall());
    this.closing = new Closing(loop, cluster);
  }

  /** An outage is told in the run, and is no incident: jobs start by the times that they have. */
  void look(StoredEpoch epoch, Duration nextLook) {
    try {
      helmsman.tryTo(() -> epochs.find(epoch.id()).map(current -> steer(current, nextLook)));
    } catch (ClusterUnavailableException e) {
      Optional<StoredEpoch> open = epochs.find(epoch.id()).filter(Steering::isOpen);
      open.ifPresent(
          current ->
              interrupt(current, e.getMessage() + " Deferred jobs start at the times they have."));
    }
  }

  /** Ends the epochs whose runs are gone, and takes back what no leave covers any more. */
  void tidy() {
    List<StoredEpoch> orphans =
        epochs.open(cluster.name()).stream().filter(this::isOrphan).toList();
    if (orphans.isEmpty() && !cluster.helm().isOwing()) {
      return;
    }
    helmsman.tryTo(
        () -> {
          orphans.forEach(epoch -> withdraw(epoch, epochs.leaves(epoch.id()).keySet()));
          try {
            handBack(orphans.stream().findFirst());
          } finally {
            orphans.forEach(epoch -> closing.close(epoch, "The epoch was cancelled", 1));
          }
          return true;
        });
  }

  private StoredEpoch steer(StoredEpoch epoch, Duration nextLook) {
    if (epoch.state() == StoredEpoch.State.READY || epoch.state() == StoredEpoch.State.IN_FORCE) {
      withdrawWhatIsNoLongerApproved(epoch);
      Permits permits = Permits.stored(epochs, epoch);
      if (permits.isEmpty()) {
        end(epoch, "The epoch's leave was withdrawn");
      } else if (epoch.state() == StoredEpoch.State.IN_FORCE || takeOver(epoch)) {
        goOn(epoch, permits, nextLook);
      }
    }
    return epoch;
  }

  /** Returns whether it is in force now. */
  private boolean takeOver(StoredEpoch epoch) {
    Optional<String> tooLate = Greening.whyTooLate(cluster, epoch.term());
    if (tooLate.isPresent()) {
      end(epoch, "The epoch never came into force. " + tooLate.get().replaceFirst("\\.$", ""));
      return false;
    }
    long now = cluster.now();
    for (StoredEpoch earlier : epochs.inForce(cluster.name()).stream().toList()) {
      EpochTerm term = earlier.term();
      double passed = (double) (now - term.observedAt()) / (term.horizon() - term.observedAt());
      closing.close(
          earlier, "The epoch gave way to that of the run " + epoch.runId(), Math.min(1, passed));
    }
    loop.store().run(() -> epochs.begin(epoch.id(), now));
    return true;
  }

  private void goOn(StoredEpoch epoch, Permits permits, Duration nextLook) {
    Sight sight = new Lookout(cluster).look();
    List<Pending> newcomers = new Chronicle(cluster).note(sight);
    if (isOver(epoch.term(), sight)) {
      end(epoch, "The epoch has ended");
      return;
    }
    Pause pause = loop.store().pauses().current();
    if (pause.isOn()) {
      new StartTimes(cluster).holdArrivals(Optional.empty());
      interrupt(epoch, PauseSwitch.explain(pause));
      return;
    }
    EpochLog log = helmsman.log(Optional.of(epoch));
    new StartTimes(cluster).giveUpOverruled(sight, log);
    new Replanning(cluster, epoch, permits, log, nextLook)
        .look(sight, newcomers)
        .ifPresent(news -> tell(epoch, news));
    if (cluster.helm().isOwing()) {
      handBack(Optional.of(epoch));
    }
  }

  /** It goes on past its end for the jobs that it has deferred, to see them start and run. */
  private boolean isOver(EpochTerm term, Sight sight) {
    if (sight.now() < term.endsAt()
        || sight.ready().stream().anyMatch(job -> job.waitsUntil() > job.earliest())) {
      return false;
    }
    Set<String> deferred =
        cluster.helm().deferrals(sight.now()).stream().map(Deferral::target).collect(toSet());
    return sight.now() >= term.horizon()
        || Stream.concat(
                sight.ready().stream().map(Pending::target),
                sight.running().stream().map(job -> job.job().id()))
            .noneMatch(deferred::contains);
  }

  private void end(StoredEpoch epoch, String how) {
    closing.close(epoch, how, 1);
    handBack(Optional.of(epoch));
  }

  /** As with any undo, only a pause that a person set holds it up. */
  private void handBack(Optional<StoredEpoch> epoch) {
    if (loop.store().pauses().current().mode() != Pause.Mode.MANUAL) {
      new Handback(cluster, helmsman.log(epoch)).ofEndedLeaves();
    }
  }

  private void withdrawWhatIsNoLongerApproved(StoredEpoch epoch) {
    Store store = loop.store();
    for (Plan plan : store.plans().ofRun(epoch.runId())) {
      if (plan.standingId()
          .flatMap(store.standingApprovals()::find)
          .filter(this::isTakenBack)
          .isPresent()) {
        withdraw(epoch, store.journal().of(plan.id()).stream().map(JournalEntry::target).toList());
      }
    }
  }

  /** One that was replaced cannot be revoked, so its leaves last while a successor is in force. */
  private boolean isTakenBack(StandingApproval standing) {
    return standing.state() == StandingApproval.State.REVOKED
        || (standing.state() == StandingApproval.State.REPLACED
            && loop.store().standingApprovals().all().stream()
                .noneMatch(
                    other ->
                        other.scope().equals(standing.scope()) && other.isInForceAt(loop.now())));
  }

  private void withdraw(StoredEpoch epoch, Collection<String> targets) {
    Set<String> given = epochs.leaves(epoch.id()).keySet();
    List<String> ending = targets.stream().filter(given::contains).toList();
    if (!ending.isEmpty()) {
      loop.store()
          .run(
              () -> {
                ending.forEach(target -> epochs.revoke(epoch.id(), target));
                cluster.helm().setOwing(true);
              });
    }
  }

  /** Whatever it is, the first look after it replans. */
  private void interrupt(StoredEpoch epoch, String why) {
    loop.store().run(() -> epochs.askForReplan(epoch.id()));
    tell(epoch, why);
  }

  private void tell(StoredEpoch epoch, String news) {
    String note = Words.sentences(standing(epoch), news);
    loop.store().run(() -> loop.store().runs().explain(epoch.runId(), note));
  }

  private String standing(StoredEpoch epoch) {
    if (epochs.find(epoch.id()).flatMap(StoredEpoch::beganAt).isEmpty()) {
      return "The epoch has yet to take over.";
    }
    return cluster.now() < epoch.term().endsAt()
        ? "The epoch is in force until " + Words.time(epoch.term().endsAt()) + "."
        : "The epoch stays in force for the jobs that it has deferred.";
  }

  private boolean isOrphan(StoredEpoch epoch) {
    return loop.store().runs().find(epoch.runId()).filter(run -> run.endedAt().isEmpty()).isEmpty();
  }

  static boolean isOpen(StoredEpoch epoch) {
    return epoch.state() != StoredEpoch.State.ENDED;
  }
}
