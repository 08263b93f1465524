package dev.trimtab.delegates.projects;

import dev.trimtab.delegates.loop.Bounds;
import java.time.Duration;

/**
 * The settings under {@code trimtab.projects}.
 *
 * @param remindEvery how long a review or a report waits before each reminder
 * @param askAgainAfter how long after a withdrawal that was not carried out the next is proposed
 */
public record ProjectPolicy(Duration remindEvery, Duration askAgainAfter) {
  public ProjectPolicy {
    Bounds.positive("remind-every", remindEvery);
    Bounds.positive("ask-again-after", askAgainAfter);
  }
}
