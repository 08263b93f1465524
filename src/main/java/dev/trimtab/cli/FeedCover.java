package dev.trimtab.cli;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.energy.RecordedFeeds;
import dev.trimtab.connectors.tables.FeedFile.Recording;
import dev.trimtab.connectors.tables.FeedKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The feeds that reach into a log's time, with sentences on how each was read and what it lacks.
 */
final class FeedCover {
  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;

  private final Map<FeedKind, Recording> covering = new EnumMap<>(FeedKind.class);
  private final List<String> notes = new ArrayList<>();

  private FeedCover() {}

  /** For jobs that run {@code from} one time {@code to} another. */
  static FeedCover forReplay(RecordedFeeds recorded, long from, long to) {
    var cover = new FeedCover();
    recorded
        .byKind()
        .forEach(
            (kind, feed) -> {
              String jobs = "the jobs run " + span(from, to);
              Series series = feed.series();
              if (cover.admit(kind, feed, from, to, jobs)
                  && (series.time(0) > from || end(series) < to)) {
                cover.notes.add(
                    "It runs only %s, and %s. Figures for the rest are estimates."
                        .formatted(span(series.time(0), end(series)), jobs));
              }
            });
    return cover;
  }

  /** A plan forecasts from the past, so its feeds may end as it begins. */
  static FeedCover forEpoch(RecordedFeeds recorded, long now) {
    var cover = new FeedCover();
    recorded
        .byKind()
        .forEach(
            (kind, feed) -> {
              String epoch = "the epoch begins at " + Instant.ofEpochSecond(now);
              if (cover.admit(kind, feed, now - DAY, now, epoch)
                  && kind != FeedKind.PRICE
                  && feed.series().time(0) > now - DAY) {
                cover.notes.add(
                    "It has less than a day before the epoch to forecast from. Add earlier rows, or"
                        + " plan --at a later time.");
              }
            });
    return cover;
  }

  Feeds feeds() {
    return new RecordedFeeds(covering).feeds();
  }

  List<String> notes() {
    return notes;
  }

  static String span(long from, long to) {
    return "from %s to %s".formatted(Instant.ofEpochSecond(from), Instant.ofEpochSecond(to));
  }

  private boolean admit(FeedKind kind, Recording feed, long from, long to, String need) {
    Series series = feed.series();
    notes.add("Read the %s feed from %s.".formatted(kind, feed.how()));
    if (series.time(0) > to || end(series) <= from) {
      notes.add(
          "It does not cover the log, and is left out: it runs %s, and %s. --start TIME moves the log."
              .formatted(span(series.time(0), end(series)), need));
      return false;
    }
    covering.put(kind, feed);
    return true;
  }

  private static long end(Series series) {
    return series.lastTime() + series.last(9).period().orElse(HOUR);
  }
}
