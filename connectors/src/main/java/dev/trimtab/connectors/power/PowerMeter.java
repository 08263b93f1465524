package dev.trimtab.connectors.power;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Reads what hosts draw now. */
@FunctionalInterface
public interface PowerMeter {
  /** An answer for each host, within a bounded time. A host that fails is unknown, and no error. */
  Map<String, PowerReading> read(Collection<String> hosts);

  /**
   * What was drawn at each whole five minutes from the start to just before the end. Only a
   * simulated meter remembers that.
   */
  default List<PastReading> past(Instant from, Instant to) {
    return List.of();
  }
}
