package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.forecast.features.Past;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Whether a host's newest reading still stands for now. */
final class Freshness {
  static final String NEVER_READ = "Its watts have not been read.";

  /** Two readings may go missing. */
  private static final int PERIODS = 3;

  private static final long SHORTEST_SECONDS = Duration.ofMinutes(15).toSeconds();
  private static final long LONGEST_SECONDS = Duration.ofHours(1).toSeconds();

  private Freshness() {}

  static Optional<String> whyUnknown(Metering metering, Instant now) {
    return fault(metering.watts(), now)
        .map(fault -> metering.whyUnread().map(why -> fault + " " + why).orElse(fault));
  }

  private static Optional<String> fault(Series watts, Instant now) {
    if (watts.isEmpty()) {
      return Optional.of(NEVER_READ);
    }
    double newest = watts.value(watts.size() - 1);
    if (!Double.isFinite(newest) || newest < 0) {
      return Optional.of("Its meter gave " + newest + " W.");
    }
    long age = now.getEpochSecond() - watts.lastTime();
    boolean fresh =
        age <= SHORTEST_SECONDS || age <= Math.min(LONGEST_SECONDS, PERIODS * Past.periodOf(watts));
    return fresh
        ? Optional.empty()
        : Optional.of("Its watts were last read " + age / 60 + " minutes ago.");
  }
}
