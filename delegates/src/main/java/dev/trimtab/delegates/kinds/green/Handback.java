package dev.trimtab.delegates.kinds.green;

import dev.trimtab.connectors.store.Epochs;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes back what was done to a cluster under a leave that has ended. Hold the helm. */
record Handback(GreenCluster cluster, EpochLog log) {
  private static final String ENDED = "Its leave has ended.";

  /** Leaves in place what any open epoch has a permit for: so one takes over with no gap. */
  void ofEndedLeaves() {
    Epochs epochs = cluster.store().epochs();
    List<Permits> kept =
        epochs.open(cluster.name()).stream().map(epoch -> Permits.stored(epochs, epoch)).toList();
    if (allBut(kept, ENDED)) {
      cluster.store().run(() -> cluster.helm().setOwing(false));
    }
  }

  /** Returns whether there was time for all. */
  boolean ofEverything(String why) {
    return allBut(List.of(), why);
  }

  /** A battery that does not answer keeps no job waiting, nor the other way round. */
  private boolean allBut(List<Permits> kept, String why) {
    Predicate<String> permitted = target -> kept.stream().anyMatch(one -> one.has(target));
    StartTimes starts = new StartTimes(cluster);
    try {
      if (!permitted.test(Targets.ARRIVALS)) {
        starts.holdArrivals(Optional.empty());
      }
      List<StartTimes.Move> lifts =
          new Lookout(cluster)
              .look().pending().stream()
                  .filter(Pending::isDeferred)
                  .filter(job -> kept.stream().allMatch(one -> one.latestStart(job).isEmpty()))
                  .map(StartTimes.Move::lifting)
                  .toList();
      boolean all = starts.move(lifts, log, why);
      new Sleepers(cluster, log).wakeAllBut(permitted, why);
      return all;
    } finally {
      if (!permitted.test(Targets.BATTERY)) {
        new SetPoints(cluster).release(log, why);
      }
    }
  }
}
