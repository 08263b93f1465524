package dev.trimtab.connectors.prometheus;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Prometheus, Thanos, Mimir or VictoriaMetrics. All but the URL may be left out.
 *
 * @param url with its path prefix, such as {@code https://mimir.example.org/prometheus}
 * @param token a bearer token
 * @param tokenFile holds a bearer token, and is read anew for each request
 * @param user for a basic login, which may also stand in the URL
 * @param tenantHeader carries {@code tenant}; {@code X-Scope-OrgID} unless given
 * @param caFile PEM certificates to trust in place of Java's own
 * @param clusterLabel picks one cluster's series from many, such as {@code cluster=prod}
 * @param timeout for the server's silence during one request; two minutes unless given
 * @param gzip whether to ask for compressed replies, which pays only on a slow link
 */
public record PrometheusSettings(
    String url,
    @Nullable String token,
    @Nullable String tokenFile,
    @Nullable String user,
    @Nullable String password,
    @Nullable String tenant,
    String tenantHeader,
    @Nullable String caFile,
    @Nullable String clusterLabel,
    Duration timeout,
    boolean gzip) {
  private static final Pattern LABEL = Pattern.compile("[a-zA-Z_]\\w*=[^\"'=~].*");
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w-]+");

  /** What may stand in a header. A line break would end it and start another. */
  private static final Pattern HEADER_VALUE = Pattern.compile("\\p{Print}+");

  public PrometheusSettings(
      @Nullable String url,
      @Nullable String token,
      @Nullable String tokenFile,
      @Nullable String user,
      @Nullable String password,
      @Nullable String tenant,
      @Nullable String tenantHeader,
      @Nullable String caFile,
      @Nullable String clusterLabel,
      @Nullable Duration timeout,
      boolean gzip) {
    URI address = parsed(Objects.requireNonNullElse(given(url), ""));
    String[] login = Objects.requireNonNullElse(address.getUserInfo(), "").split(":", 2);
    String authority = address.getRawAuthority();
    this.url =
        address.getScheme()
            + "://"
            + authority.substring(authority.lastIndexOf('@') + 1)
            + address.getRawPath().replaceFirst("(/api/v1)?/*$", "");
    this.token = given(token);
    this.tokenFile = given(tokenFile);
    this.user = given(user) == null ? given(login[0]) : given(user);
    this.password = password != null && !password.isEmpty() ? password : passwordOf(login);
    this.tenant = given(tenant);
    this.tenantHeader = Objects.requireNonNullElse(given(tenantHeader), "X-Scope-OrgID");
    this.caFile = given(caFile);
    this.clusterLabel = given(clusterLabel);
    this.timeout = Objects.requireNonNullElse(timeout, Duration.ofMinutes(2));
    this.gzip = gzip;
    check();
  }

  /** A server that needs nothing but its address. */
  public static PrometheusSettings of(String url) {
    return new PrometheusSettings(url, null, null, null, null, null, null, null, null, null, false);
  }

  /** The address, which holds no secret. */
  @Override
  public String toString() {
    return url;
  }

  private void check() {
    require(
        (token == null ? 0 : 1) + (tokenFile == null ? 0 : 1) + (user == null ? 0 : 1) <= 1,
        "Prometheus takes one login: token, token-file, or user and password. Keep one.");
    require(password == null || user != null, "Prometheus has a password but no user. Add one.");
    require(
        fits(token, HEADER_VALUE) && fits(tenant, HEADER_VALUE),
        "The token and the tenant of Prometheus must each be one line of ASCII.");
    require(
        fits(tenantHeader, HEADER_NAME),
        "The tenant-header of Prometheus must be a header's name, such as X-Scope-OrgID.");
    require(
        fits(clusterLabel, LABEL),
        "The cluster-label of Prometheus must be like cluster=prod, with no quotes, got "
            + clusterLabel);
    require(
        timeout.toMillis() >= 1 && timeout.compareTo(Duration.ofHours(1)) <= 0,
        "The timeout of Prometheus must be above zero and at most 1h, such as 2m.");
  }

  /** The text may hold a password, so no message repeats it. */
  private static URI parsed(String url) {
    String remedy =
        "The url of Prometheus must be like http://prometheus.monitoring:9090, with a path prefix"
            + " if it has one, and no ? or #.";
    try {
      URI address = new URI(url);
      require(
          ("http".equals(address.getScheme()) || "https".equals(address.getScheme()))
              && address.getHost() != null
              && address.getPort() <= 0xFFFF
              && !address.getRawPath().contains("@")
              && address.getRawQuery() == null
              && address.getRawFragment() == null,
          remedy);
      return address;
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(remedy);
    }
  }

  private static @Nullable String passwordOf(String[] login) {
    return login.length > 1 ? login[1] : null;
  }

  private static @Nullable String given(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }

  private static boolean fits(@Nullable String text, Pattern pattern) {
    return text == null || pattern.matcher(text).matches();
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
