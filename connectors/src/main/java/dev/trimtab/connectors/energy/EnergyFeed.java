package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.Feeds;
import java.time.Instant;
import java.util.List;

/** Sun, prices and carbon. */
@FunctionalInterface
public interface EnergyFeed {
  /** What is known at that time. A feed that fails is missing, and stops no other. */
  Supply read(Instant now);

  /** {@code problems} has a sentence for each feed that could not be read. */
  record Supply(Feeds feeds, List<String> problems) {}
}
