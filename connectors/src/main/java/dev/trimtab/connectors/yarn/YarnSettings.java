package dev.trimtab.connectors.yarn;

import static dev.trimtab.connectors.power.Given.require;
import static dev.trimtab.connectors.power.Given.text;

import dev.trimtab.connectors.calls.Addresses;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which YARN to call, and as whom.
 *
 * @param urls of each ResourceManager's web interface
 * @param user for a cluster with simple authentication
 * @param token a delegation token, for a cluster with Kerberos
 * @param tokenFile holds such a token, and is read anew for each request
 * @param caFile PEM certificates to trust in place of Java's own
 * @param timeout for a ResourceManager's silence during one request; five seconds unless given
 */
public record YarnSettings(
    List<String> urls,
    @Nullable String user,
    @Nullable String token,
    @Nullable String tokenFile,
    @Nullable String caFile,
    Duration timeout) {
  /** A step must end before its job's lock of 30 s does. */
  private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(20);

  public YarnSettings(
      @Nullable List<String> urls,
      @Nullable String user,
      @Nullable String token,
      @Nullable String tokenFile,
      @Nullable String caFile,
      @Nullable Duration timeout) {
    this.urls = urls == null ? List.of() : urls.stream().map(YarnSettings::address).toList();
    this.user = text(user);
    this.token = text(token);
    this.tokenFile = text(tokenFile);
    this.caFile = text(caFile);
    this.timeout = Objects.requireNonNullElse(timeout, Duration.ofSeconds(5));
    require(
        !this.urls.isEmpty(),
        "YARN needs urls, one for each ResourceManager, as in [http://rm1.example.org:8088].");
    require(
        Stream.of(this.user, this.token, this.tokenFile).filter(Objects::nonNull).count() == 1,
        "YARN takes one login: user, token or token-file. Give one.");
    require(
        this.token == null || this.token.matches("\\p{Graph}+"),
        "The token of YARN must be one word of ASCII.");
    require(
        this.timeout.toMillis() >= 1 && this.timeout.compareTo(LONGEST_TIMEOUT) <= 0,
        "The timeout of YARN must be above zero and at most 20s, such as 5s.");
  }

  public static YarnSettings of(String url, String user) {
    return new YarnSettings(List.of(url), user, null, null, null, null);
  }

  /** It holds no secret. */
  @Override
  public String toString() {
    return String.join(", ", urls);
  }

  /** An address may be pasted from the browser, or from the API's manual. */
  private static String address(String url) {
    return Addresses.parse(Objects.requireNonNullElse(text(url), ""))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The urls of YARN must be like http://rm1.example.org:8088, with no login, ?"
                        + " or #."))
        .toString()
        .replaceFirst("(/ws/v1)?(/cluster)?$", "");
  }
}
