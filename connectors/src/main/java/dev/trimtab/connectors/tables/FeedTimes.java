package dev.trimtab.connectors.tables;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns a feed's times into instants, on the days when the clocks change too. */
final class FeedTimes {
  /**
   * A row's time as written.
   *
   * @param clock what the zone's clocks show, in seconds since they showed 1970
   * @param summer which of two equal times it is, if the row says so
   */
  record Stamp(long line, long clock, ZoneId zone, Optional<Boolean> summer) {
    LocalDateTime local() {
      return LocalDateTime.ofEpochSecond(clock, 0, ZoneOffset.UTC);
    }
  }

  /** A time that the clocks jump over. */
  static final long SKIPPED = Long.MIN_VALUE;

  private static final ZoneId CENTRAL = ZoneId.of("CET");
  private static final Map<String, ZoneId> ZONES =
      Map.of(
          "UTC",
          ZoneOffset.UTC,
          "GMT",
          ZoneOffset.UTC,
          "CET",
          CENTRAL,
          "CEST",
          CENTRAL,
          "MEZ",
          CENTRAL,
          "MESZ",
          CENTRAL,
          "EET",
          ZoneId.of("EET"),
          "EEST",
          ZoneId.of("EET"),
          "WET",
          ZoneId.of("WET"),
          "WEST",
          ZoneId.of("WET"));
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)[ _]?[ _(\\[](?<name>UTC|GMT|[CEW]ES?T|MES?Z)(?<pair>/[A-Z]{4})?"
              + "(?<offset>[-+]\\d\\d?(?::\\d\\d)?)?[)\\]]?$");
  private static final Pattern RANGE = Pattern.compile("(?<=\\d)(.{0,12}?) [-–] (?=.*:)");
  private static final Instant WINTER = Instant.parse("2024-01-15T00:00:00Z");

  private final Path file;
  private final FeedFormat format;
  private final Times times;
  private final Optional<ZoneId> usual;
  private Optional<ZoneId> used = Optional.empty();

  FeedTimes(
      Path file,
      FeedFormat format,
      FeedHeader header,
      Supplier<Optional<Times.DateOrder>> lookAhead) {
    this.file = file;
    this.format = format;
    times = new Times(header.isEntsoe() ? () -> Optional.of(Times.DateOrder.DAY_FIRST) : lookAhead);
    try {
      usual =
          labelled(header.time())
              .or(format::zone)
              .or(() -> header.isSmard() ? Optional.of(CENTRAL) : Optional.empty());
    } catch (CellException e) {
      throw header.problem('"' + header.time() + "\" " + e.getMessage());
    }
  }

  /** The zone of the times that had no offset of their own. CET alone would hide summer time. */
  Optional<String> zoneUsed() {
    return used.map(
        zone -> zone.getId().replaceFirst("^Z$", "UTC").replaceFirst("^([CEW])ET$", "$0/$1EST"));
  }

  /** Of a span only the start is read: SMARD has had wrong ends. */
  Stamp read(long line, String cell) {
    Matcher range = RANGE.matcher(cell);
    String start = range.find() ? cell.substring(0, range.end(1)) : cell;
    Matcher label = LABEL.matcher(start);
    boolean hasLabel = label.find();
    String time = hasLabel ? start.substring(0, label.start()) : start;
    long clock = times.parse(Cell.of(time));
    if (Times.namesZone(time)) {
      return new Stamp(line, clock, ZoneOffset.UTC, Optional.empty());
    }
    ZoneId zone =
        labelled(hasLabel ? start : cell)
            .or(() -> usual)
            .orElseThrow(
                () ->
                    new CellException(
                        "names no time zone. Set %s.zone, such as UTC or Europe/Berlin."
                            .formatted(format.kind())));
    used = Optional.of(zone);
    boolean namesSeason = hasLabel && label.group("pair") == null;
    return new Stamp(
        line,
        clock,
        zone,
        namesSeason ? Optional.of(label.group("name").length() == 4) : Optional.empty());
  }

  /** In epoch seconds. Of a time that comes twice, the first is summer time. */
  long[] instants(List<Stamp> stamps) {
    int count = stamps.size();
    long backwards =
        IntStream.range(1, count)
            .filter(row -> stamps.get(row).clock() < stamps.get(row - 1).clock())
            .count();
    boolean newestFirst = backwards > count / 2;
    boolean shuffled = Math.min(backwards, count - backwards) > 2 + count / 10;
    long[] instants = new long[count];
    Set<Long> seenOnce = new HashSet<>();
    for (int step = 0; step < count; step++) {
      int row = newestFirst ? count - 1 - step : step;
      Stamp stamp = stamps.get(row);
      List<ZoneOffset> offsets = stamp.zone().getRules().getValidOffsets(stamp.local());
      boolean summer = true;
      if (offsets.size() == 2) {
        if (shuffled && stamp.summer().isEmpty()) {
          throw new BadInputException(
              file,
              stamp.line(),
              "%s comes twice as the clocks go back, and the rows' order does not tell which this is. Use the table as it was exported."
                  .formatted(stamp.local()));
        }
        boolean first = !seenOnce.remove(stamp.clock()) && seenOnce.add(stamp.clock());
        summer = stamp.summer().orElse(first);
      }
      instants[row] =
          offsets.isEmpty()
              ? SKIPPED
              : stamp.clock() - offsets.get(summer ? 0 : 1).getTotalSeconds();
    }
    return instants;
  }

  /** A setting may tell a zone more exactly, as +01:00 does for CET with no summer time. */
  private Optional<ZoneId> labelled(String text) {
    Matcher label = LABEL.matcher(text);
    if (!label.find()) {
      return Optional.empty();
    }
    ZoneId stated =
        label.group("offset") != null
            ? offset(label.group("offset"))
            : ZONES.getOrDefault(label.group("name").toUpperCase(Locale.ROOT), ZoneOffset.UTC);
    ZoneId set = format.zone().orElse(stated);
    boolean agree =
        stated instanceof ZoneOffset
            ? set.normalized().equals(stated)
            : set.getRules().getOffset(WINTER).equals(stated.getRules().getOffset(WINTER));
    if (!agree) {
      throw new CellException(
          "is not in %s. Remove %s.zone from the site file.".formatted(set, format.kind()));
    }
    return Optional.of(set);
  }

  private static ZoneId offset(String text) {
    try {
      return ZoneOffset.of(text.replaceFirst("^([-+])(\\d):", "$10$2:"));
    } catch (DateTimeException e) {
      throw new CellException("has an offset that no zone has. Write it like +02:00.");
    }
  }
}
