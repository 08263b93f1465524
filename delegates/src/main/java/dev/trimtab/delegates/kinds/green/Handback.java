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
    allBut(
        epochs.open(cluster.name()).stream().map(epoch -> Permits.stored(epochs, epoch)).toList(),
        ENDED);
    cluster.store().run(() -> cluster.helm().setOwing(false));
  }

  void ofEverything(String why) {
    allBut(List.of(), why);
  }

  /** A battery that does not answer keeps no job waiting, nor the other way round. */
  private void allBut(List<Permits> kept, String why) {
    Predicate<String> permitted = target -> kept.stream().anyMatch(one -> one.has(target));
    try {
      if (!permitted.test(Targets.ARRIVALS)) {
        new StartTimes(cluster).holdArrivals(Optional.empty());
      }
      lift(new Lookout(cluster).look(), kept, why);
      new Sleepers(cluster, log).wakeAllBut(permitted, why);
    } finally {
      if (!permitted.test(Targets.BATTERY)) {
        new SetPoints(cluster).release(log, why);
      }
    }
  }

  private void lift(Sight sight, List<Permits> kept, String why) {
    for (Pending job : sight.pending()) {
      if (job.isDeferred() && kept.stream().allMatch(one -> one.latestStart(job).isEmpty())) {
        log.write("job-released", job.target(), why, () -> new StartTimes(cluster).lift(job));
      }
    }
  }
}
