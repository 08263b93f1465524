package dev.trimtab.delegates.loop;

import java.time.Duration;

/**
 * How long the traces of automatic work are kept.
 *
 * @param scheduledHistory the engine's history of a run that Trimtab started itself
 * @param detail the plans and actions under a standing approval, before they become daily totals
 * @param power hosts' readings, on their cluster's clock
 */
public record RetentionPolicy(Duration scheduledHistory, Duration detail, Duration power) {
  public RetentionPolicy {
    Bounds.positive("scheduled-history", scheduledHistory);
    Bounds.positive("detail", detail);
    Bounds.positive("power", power);
  }
}
