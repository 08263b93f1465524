package dev.trimtab.connectors.power;

import java.util.Collection;
import java.util.Map;

/** Reads what hosts draw now. */
@FunctionalInterface
public interface PowerMeter {
  /** An answer for each host, within a bounded time. A host that fails is unknown, and no error. */
  Map<String, PowerReading> read(Collection<String> hosts);
}
