package dev.trimtab.delegates.kinds.green;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredEpoch;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Supplier;

/** Lets one step at a time, on any node, write to a cluster for its epochs. */
record Helmsman(GreenCluster cluster, InstantSource wall) {
  /** Well over a replan and its writes. After a crash, the cluster is left alone for as long. */
  private static final Duration HOLD = Duration.ofMinutes(2);

  /** Empty if another step has the helm. */
  <T> Optional<T> tryTo(Supplier<T> work) {
    Instant now = wall.instant();
    Instant until = now.plus(HOLD).truncatedTo(ChronoUnit.MILLIS);
    Store store = cluster.store();
    if (!store.writeUnflushed(() -> cluster.helm().take(now, until))) {
      return Optional.empty();
    }
    try {
      return Optional.of(work.get());
    } finally {
      cluster.helm().letGo(until);
    }
  }

  /** Its lines belong to the epoch's plan, and are removed with it. */
  EpochLog log(Optional<StoredEpoch> epoch) {
    Optional<String> planId =
        epoch
            .flatMap(one -> cluster.store().plans().ofRun(one.runId()).stream().findFirst())
            .map(Plan::id);
    return new EpochLog(cluster.store(), wall, cluster.name(), planId);
  }
}
