package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;

/** How a job ended, and at what cluster time. */
public record JobEnd(JobState state, String reason, Instant at, Optional<Integer> exitCode) {
  public JobEnd(JobState state, String reason, Instant at) {
    this(state, reason, at, Optional.empty());
  }
}
