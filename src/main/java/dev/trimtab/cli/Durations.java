package dev.trimtab.cli;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import java.io.IOException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations as Spring writes them: 12h, 7d, PT12H. */
final class Durations extends JsonDeserializer<Duration> {
  private static final Pattern SIMPLE = Pattern.compile("([-+]?\\d{1,9})([a-z]*)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms", ChronoUnit.MILLIS,
          "s", ChronoUnit.SECONDS,
          "m", ChronoUnit.MINUTES,
          "h", ChronoUnit.HOURS,
          "d", ChronoUnit.DAYS);

  @Override
  public Duration deserialize(JsonParser parser, DeserializationContext context)
      throws IOException {
    String text = parser.getText();
    // Spring takes other bare numbers for milliseconds, which nobody means here.
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher simple = SIMPLE.matcher(text.toLowerCase(Locale.ROOT));
    ChronoUnit unit = simple.matches() ? UNITS.get(simple.group(2)) : null;
    try {
      return unit == null
          ? Duration.parse(text)
          : Duration.of(Long.parseLong(simple.group(1)), unit);
    } catch (DateTimeParseException e) {
      throw context.weirdStringException(text, Duration.class, "not a duration");
    }
  }
}
