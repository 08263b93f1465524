package dev.trimtab.delegates.engine.monitoring;

import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.HostStatus;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The metrics of hosts' watts, from the store. */
record PowerReadouts(Fleets fleets) {
  Map<Tags, Number> watts() {
    return hosts(HostStatus::watts);
  }

  Map<Tags, Number> limits() {
    return hosts(status -> Optional.of(status.limitWatts()));
  }

  Map<Tags, Number> unread() {
    Map<Tags, Number> counts = new HashMap<>();
    for (String cluster : fleets.names()) {
      counts.put(
          Tags.of("cluster", cluster),
          fleets.statuses(cluster).stream().filter(status -> status.watts().isEmpty()).count());
    }
    return counts;
  }

  private Map<Tags, Number> hosts(Function<HostStatus, Optional<Double>> of) {
    Map<Tags, Number> values = new HashMap<>();
    for (String cluster : fleets.names()) {
      for (HostStatus status : fleets.statuses(cluster)) {
        Tags tags = Tags.of("cluster", cluster, "host", status.host());
        of.apply(status).ifPresent(value -> values.put(tags, value));
      }
    }
    return values;
  }
}
