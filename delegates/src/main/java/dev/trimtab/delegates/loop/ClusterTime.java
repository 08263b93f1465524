package dev.trimtab.delegates.loop;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** A cluster's own clock, and when it may be changed. No windows means at any time. */
public record ClusterTime(InstantSource clock, List<ChangeWindow> windows) {
  public Instant now() {
    return clock.instant();
  }

  public boolean allowsChanges() {
    Instant now = now();
    return windows.isEmpty() || windows.stream().anyMatch(window -> window.contains(now));
  }
}
