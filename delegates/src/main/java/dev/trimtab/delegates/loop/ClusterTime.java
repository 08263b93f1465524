package dev.trimtab.delegates.loop;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A cluster's own clock, and when it may be changed. No windows means at any time. */
public record ClusterTime(InstantSource clock, List<ChangeWindow> windows) {
  public Instant now() {
    return clock.instant();
  }

  public boolean allowsChanges() {
    return isOpenAt(now());
  }

  /** The last time, up to {@code latest}, that leaves a change so long. Empty if no window does. */
  public Optional<Instant> lastOpenFor(Duration span, Instant latest) {
    Stream<Instant> beforeClosings =
        windows.stream().flatMap(one -> one.closingsAround(latest)).map(end -> end.minus(span));
    return Stream.concat(Stream.of(latest), beforeClosings)
        .filter(time -> !time.isAfter(latest))
        .filter(time -> isOpenAt(time) && isOpenAt(time.plus(span).minusNanos(1)))
        .max(Comparator.naturalOrder());
  }

  private boolean isOpenAt(Instant time) {
    return windows.isEmpty() || windows.stream().anyMatch(window -> window.contains(time));
  }
}
