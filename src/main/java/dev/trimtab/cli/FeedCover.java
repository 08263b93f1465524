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
 * The feeds that have something to say of a log's time, and sentences on how they were read.
 *
 * @param notes also say what each feed lacks
 */
record FeedCover(Feeds feeds, List<String> notes) {
  private static final long HOUR = 3600;

  /** Any that lies wholly outside the jobs' time, {@code from} to {@code to}, counts as missing. */
  static FeedCover of(RecordedFeeds recorded, long from, long to) {
    Map<FeedKind, Recording> covering = new EnumMap<>(FeedKind.class);
    List<String> notes = new ArrayList<>();
    recorded
        .byKind()
        .forEach(
            (kind, recording) -> {
              Series series = recording.series();
              long begin = series.time(0);
              long end = series.lastTime() + series.last(9).period().orElse(HOUR);
              notes.add("Read the %s feed from %s.".formatted(kind, recording.how()));
              if (begin > to || end <= from) {
                notes.add(
                    "It is left out: it runs %s, and the jobs %s. Move the log with --start TIME."
                        .formatted(span(begin, end), span(from, to)));
                return;
              }
              covering.put(kind, recording);
              if (begin > from || end < to) {
                notes.add(
                    "It runs only %s, and the jobs %s. Figures for the rest are estimates."
                        .formatted(span(begin, end), span(from, to)));
              }
            });
    return new FeedCover(new RecordedFeeds(covering).feeds(), notes);
  }

  static String span(long from, long to) {
    return "from %s to %s".formatted(Instant.ofEpochSecond(from), Instant.ofEpochSecond(to));
  }
}
