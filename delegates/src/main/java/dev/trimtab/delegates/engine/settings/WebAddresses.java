package dev.trimtab.delegates.engine.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Checks URLs without quoting them, as they may be secrets. */
final class WebAddresses {
  private static final int LAST_PORT = 65535;

  private WebAddresses() {}

  static URI checked(String setting, String text) {
    requireResolved(setting, text);
    return parsed(text.strip())
        .filter(url -> url.getHost() != null && url.getPort() <= LAST_PORT)
        .filter(url -> url.getRawUserInfo() == null)
        .filter(url -> String.valueOf(url.getScheme()).matches("(?i)https?"))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    setting + " must be an http or https URL with a host and no user name"));
  }

  /** Spring leaves a placeholder as it is if nothing fills it. */
  static void requireResolved(String setting, String text) {
    if (text.matches(".*\\$\\{[A-Z0-9_]+}.*")) {
      throw new IllegalArgumentException(
          setting + " names an environment variable that is not set");
    }
  }

  private static Optional<URI> parsed(String text) {
    try {
      return Optional.of(new URI(text));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
