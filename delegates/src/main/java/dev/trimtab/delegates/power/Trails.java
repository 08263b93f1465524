package dev.trimtab.delegates.power;

import static dev.trimtab.connectors.store.PowerReadings.PERIOD;
import static dev.trimtab.connectors.store.PowerReadings.periodOf;
import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.connectors.store.PowerReadings;
import dev.trimtab.connectors.store.PowerReadings.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A cluster's recent readings, kept in memory, so that a look fetches only the newest rows. */
final class Trails {
  /** A slow node may still be storing rows of these last periods, so they are fetched again. */
  private static final long UNSETTLED = 3 * PERIOD;

  private static final long SECONDS_A_QUERY = Duration.ofDays(1).toSeconds();

  private final PowerReadings tables;
  private Map<String, Trail> trails = Map.of();

  Trails(PowerReadings tables) {
    this.tables = tables;
  }

  /** By host, for those that have a reading. */
  synchronized Map<String, Trail> upTo(Instant now) {
    long end = periodOf(now.getEpochSecond()) + PERIOD;
    long start = end - Assessor.HISTORY.toSeconds();
    long newest =
        trails.values().stream()
            .mapToLong(trail -> periodOf(trail.watts().lastTime()))
            .reduce(start, Math::max);
    long settled = Math.max(start, Math.min(newest, end) - UNSETTLED);
    Map<String, Trail> next = new HashMap<>();
    trails.forEach((host, trail) -> next.put(host, trail.between(start, settled)));
    for (long from = settled; from < end; from += SECONDS_A_QUERY) {
      tables.between(from, Math.min(end, from + SECONDS_A_QUERY)).stream()
          .collect(groupingBy(Row::host))
          .forEach((host, rows) -> next.merge(host, Trail.of(rows), Trail::followedBy));
    }
    next.values().removeIf(trail -> trail.watts().isEmpty());
    trails = Map.copyOf(next);
    return trails;
  }
}
