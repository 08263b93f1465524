package dev.trimtab.connectors.energy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A URL whose path and query may hold {from}, {to:yyyyMMdd} and {token}. */
final class UrlTemplate {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(token|from|to)(?::([^}]+))?}");
  private static final Pattern FORM = Pattern.compile("https?://[^/?#{}@]+([/?].*)?");

  private final String text;

  /** Throws IllegalArgumentException, whose message may quote the text. */
  UrlTemplate(String text) {
    this.text = text;
    try {
      if (!FORM.matcher(text).matches()
          || server().getHost() == null
          || server().getPort() > 65_535) {
        throw new IllegalArgumentException("No address of a web server");
      }
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Holds no secret, which the path or query may. */
  URI server() {
    URI whole = fill(Instant.EPOCH, Instant.EPOCH, "");
    return URI.create(whole.getScheme() + "://" + whole.getRawAuthority());
  }

  boolean takesToken() {
    return text.contains("{token}");
  }

  /** Times are in UTC, and cut to the hour. */
  URI fill(Instant from, Instant to, String token) {
    return URI.create(
        PLACEHOLDER
            .matcher(text)
            .replaceAll(
                found ->
                    switch (found.group(1)) {
                      case "from" -> time(from, found);
                      case "to" -> time(to, found);
                      default -> encoded(token);
                    }));
  }

  static String encoded(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }

  private static String time(Instant time, MatchResult placeholder) {
    String pattern = placeholder.group(2);
    DateTimeFormatter format =
        pattern == null
            ? DateTimeFormatter.ISO_INSTANT
            : DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    String written = format.format(time.truncatedTo(ChronoUnit.HOURS).atZone(ZoneOffset.UTC));
    // A slash in a pattern is meant to part folders.
    return encoded(written).replace("%2F", "/");
  }
}
