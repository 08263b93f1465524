package dev.trimtab.cli.remote;

import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/** Where a server is: a place to which a password may be sent. It may have a proxy's path. */
record Address(String url) {
  private static final int HIGHEST_PORT = 65535;
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.[0-9]{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]");

  /** No message repeats the text, since someone may have put a password into it. */
  static Address parse(String text, boolean allowPlainHttp) {
    URI uri;
    try {
      uri = new URI(text.strip());
    } catch (URISyntaxException e) {
      throw malformed();
    }
    boolean plain = "http".equalsIgnoreCase(uri.getScheme());
    if (!(plain || "https".equalsIgnoreCase(uri.getScheme()))
        || uri.getHost() == null
        || uri.getPort() > HIGHEST_PORT
        || uri.getRawUserInfo() != null
        || uri.getRawQuery() != null
        || uri.getRawFragment() != null) {
      throw malformed();
    }
    if (plain && !allowPlainHttp && !LOOPBACK.matcher(uri.getHost()).matches()) {
      throw new Failure(
          Exit.BAD_INPUT,
          "http:// would send the password to %s unencrypted. Use https://, or --allow-plain-http."
              .formatted(uri.getHost()));
    }
    return new Address(uri.toString().replaceFirst("/+$", ""));
  }

  private static Failure malformed() {
    return new Failure(
        Exit.BAD_INPUT,
        "--server or TRIMTAB_URL must be like https://HOST:PORT, with no login and no query.");
  }

  @Override
  public String toString() {
    return url;
  }
}
