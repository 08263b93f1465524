package dev.trimtab.delegates.engine.monitoring;

import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.Store;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The metrics of the queues, from the store. */
record JobReadouts(Map<String, BatchSite> sites, Store store) {
  Map<Tags, Number> open() {
    Map<Tags, Number> counts = new HashMap<>();
    for (String cluster : sites.keySet()) {
      Stream.of(JobState.values())
          .filter(state -> !state.isOver())
          .forEach(state -> counts.put(tags(cluster, state), 0));
      store
          .jobs()
          .counts(cluster)
          .forEach(one -> counts.put(tags(cluster, one.state()), one.jobs()));
    }
    return counts;
  }

  Map<Tags, Number> oldestQueued() {
    Map<Tags, Number> ages = new HashMap<>();
    sites.forEach(
        (cluster, site) ->
            ages.put(
                Tags.of("cluster", cluster),
                store.jobs().counts(cluster).stream()
                    .filter(one -> one.state().isQueued())
                    .mapToLong(
                        one -> Duration.between(one.oldest(), site.clock().instant()).toSeconds())
                    .reduce(0, Math::max)));
    return ages;
  }

  private static Tags tags(String cluster, JobState state) {
    return Tags.of("cluster", cluster, "state", state.toString());
  }
}
