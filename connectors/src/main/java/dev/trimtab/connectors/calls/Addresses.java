package dev.trimtab.connectors.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Pattern;

/** Builds URLs in which users' text stays text. */
public final class Addresses {
  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Addresses() {}

  /** A service's address less any final slash, or empty if the text is not one. */
  public static Optional<URI> parse(String text) {
    try {
      return Optional.of(new URI(text.strip().replaceFirst("/+$", "")))
          .filter(url -> "http".equals(url.getScheme()) || "https".equals(url.getScheme()))
          .filter(url -> url.getHost() != null && url.getPort() <= 0xFFFF)
          .filter(
              url ->
                  url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /** The path with one more query parameter. */
  public static String with(String path, String name, Object value) {
    return path
        + (path.contains("?") ? "&" : "?")
        + name
        + "="
        + URLEncoder.encode(value.toString(), UTF_8);
  }

  /** Only such an id may stand in a path. */
  public static boolean isUuid(String text) {
    return ID.matcher(text).matches();
  }
}
