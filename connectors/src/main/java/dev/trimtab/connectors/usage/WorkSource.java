package dev.trimtab.connectors.usage;

import dev.trimtab.algorithms.rightsizing.WorkQueue;
import java.time.Instant;
import java.util.Optional;

/** Which files a container has worked on, and which wait for it. */
@FunctionalInterface
public interface WorkSource {
  WorkSource NONE = (container, from, now) -> Optional.empty();

  /** Empty for a container that takes its work from no queue. */
  Optional<WorkQueue> queue(String container, Instant from, Instant now);
}
