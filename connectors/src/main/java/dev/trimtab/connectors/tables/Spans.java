package dev.trimtab.connectors.tables;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations as Spring writes them: 12h, 7d, PT12H. */
public final class Spans {
  private static final Pattern SIMPLE = Pattern.compile("([-+]?\\d{1,9})([a-z]*)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms", ChronoUnit.MILLIS,
          "s", ChronoUnit.SECONDS,
          "m", ChronoUnit.MINUTES,
          "h", ChronoUnit.HOURS,
          "d", ChronoUnit.DAYS);

  private Spans() {}

  public static Optional<Duration> parse(String text) {
    // Spring takes other bare numbers for milliseconds, which nobody means here.
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Matcher simple = SIMPLE.matcher(text.toLowerCase(Locale.ROOT));
    ChronoUnit unit = simple.matches() ? UNITS.get(simple.group(2)) : null;
    try {
      return Optional.of(
          unit == null ? Duration.parse(text) : Duration.of(Long.parseLong(simple.group(1)), unit));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
