package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.delegates.loop.Bounds;
import java.time.Duration;

/**
 * How jobs are looked after.
 *
 * @param poll the time between two looks at a batch system, while a job runs or waits for room
 * @param keep how long an ended job is stored, on its cluster's clock
 */
public record DispatchPolicy(Duration poll, Duration keep) {
  public DispatchPolicy {
    Bounds.positive("poll", poll);
    Bounds.positive("keep", keep);
  }
}
