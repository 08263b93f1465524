package dev.trimtab.algorithms.green.planning;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Whether the feeds that a goal needs are fresh enough to hold jobs back for. */
public final class StaleFeeds {
  /** Grid operators publish their figures an hour or two late. */
  private static final long MOST_AGE = Duration.ofHours(3).toSeconds();

  private static final int RECENT = 9;

  private StaleFeeds() {}

  static Optional<String> whyAtOnce(Epoch epoch) {
    Optional<String> ofGoal =
        switch (epoch.goal()) {
          case GRID -> Optional.empty();
          case COST -> fault(epoch, "price", epoch.feeds().price());
          case CARBON -> fault(epoch, "carbon", epoch.feeds().carbon());
        };
    boolean hasPanels = epoch.site().solarPeakKw() > 0;
    return ofGoal
        .or(() -> hasPanels ? fault(epoch, "solar", epoch.feeds().solar()) : Optional.empty())
        .map(fault -> fault + ", so jobs run at once.");
  }

  private static Optional<String> fault(Epoch epoch, String name, Series feed) {
    return fault(name, feed, epoch.now(), epoch.site().slot());
  }

  /** Such as "The price feed is missing"; empty if it can be planned with. */
  public static Optional<String> fault(String name, Series feed, long now, Duration slot) {
    if (feed.isEmpty()) {
      return Optional.of("The %s feed is missing".formatted(name));
    }
    Series near = feed.before(now + slot.toSeconds() + 1);
    if (near.isEmpty()) {
      return Optional.of(
          "The %s feed begins only at %s".formatted(name, Instant.ofEpochSecond(feed.time(0))));
    }
    long end = near.lastTime() + near.last(RECENT).period().orElse(0);
    return now - end <= MOST_AGE
        ? Optional.empty()
        : Optional.of(
            "The %s feed is stale: its last value is for %s"
                .formatted(name, Instant.ofEpochSecond(near.lastTime())));
  }
}
