package dev.trimtab.delegates.loop;

import java.time.Duration;

/**
 * How long an answer may take, and how long a no lasts.
 *
 * @param expiry wall time within which a plan must be approved and its actions started
 * @param declinedFor cluster time for which a rejected or excluded action is not proposed again
 */
public record ApprovalPolicy(Duration expiry, Duration declinedFor) {
  public ApprovalPolicy {
    Bounds.positive("expiry", expiry);
    Bounds.positive("declined-for", declinedFor);
  }
}
