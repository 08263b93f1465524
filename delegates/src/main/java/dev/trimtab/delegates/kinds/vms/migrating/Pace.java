package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.delegates.loop.ApplyPolicy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * How long each part of a migration may take, by the cluster's clock.
 *
 * @param queue the wait for the cloud to begin
 * @param deadline the copying
 * @param watch the time from its end until the watts are read again
 */
record Pace(Duration queue, Duration deadline, Duration watch) {
  /** One period of the meters. A longer watch would only hold up the next wave. */
  private static final Duration LONGEST_WATCH = Duration.ofMinutes(5);

  /** The loop gives up on an action at its time-out, so no deadline may lie beyond that. */
  static Pace of(MigrationPolicy policy, ApplyPolicy apply) {
    return new Pace(
        apply.actionTimeout(),
        Collections.min(List.of(policy.deadline(), apply.actionTimeout())),
        Collections.min(List.of(apply.watch(), LONGEST_WATCH)));
  }
}
