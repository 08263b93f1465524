package dev.trimtab.connectors.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.calls.Retries;
import dev.trimtab.connectors.calls.Route;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Posts forms to the query API, and gives whole replies or none. It uses HttpURLConnection, whose
 * time-out also covers a reply that stalls halfway.
 */
final class Connection {
  private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);

  private final PrometheusSettings settings;
  private final Proxies proxies;
  private final Retries retries;
  private @Nullable Route route;

  Connection(PrometheusSettings settings, Proxies proxies, Duration firstPause) {
    this.settings = settings;
    this.proxies = proxies;
    this.retries = new Retries(firstPause, pause -> true);
  }

  /** Whether a smaller request may succeed where this one failed. */
  static boolean wasTooLarge(ClusterUnavailableException e) {
    return e.getCause() instanceof Failure failure && failure.cure() == Failure.Cure.ASK_FOR_LESS;
  }

  Reply post(String endpoint, String form, Predicate<String> keepsLabel) {
    return retries.of(tries -> postOnce(endpoint, form, keepsLabel));
  }

  ClusterUnavailableException unavailable(String words) {
    return new ClusterUnavailableException("Prometheus at " + settings.url() + " " + words);
  }

  private Reply postOnce(String endpoint, String form, Predicate<String> keepsLabel) {
    Optional<String> authorization = Credentials.authorization(settings);
    String retryAfter = null;
    Failure failure;
    try {
      HttpURLConnection http = send(endpoint, form, authorization);
      retryAfter = http.getHeaderField("Retry-After");
      return receive(http, keepsLabel, authorization);
    } catch (IOException e) {
      failure = Failure.of(e);
    } catch (Failure e) {
      failure = e;
    }
    var unavailable = unavailable(failure.getMessage() + route().caveat());
    unavailable.initCause(failure);
    throw failure.cure() == Failure.Cure.WAIT
        ? new Retries.Passing(unavailable, retryAfter)
        : unavailable;
  }

  private HttpURLConnection send(String endpoint, String form, Optional<String> authorization)
      throws IOException {
    HttpURLConnection http = route().open(URI.create(settings.url() + "/api/v1/" + endpoint));
    long timeout = settings.timeout().toMillis();
    http.setConnectTimeout((int) Math.min(timeout, LONGEST_CONNECT.toMillis()));
    http.setReadTimeout((int) timeout);
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("User-Agent", "trimtab");
    http.setRequestProperty("Accept", "application/json");
    http.setRequestProperty("Accept-Encoding", settings.gzip() ? "gzip" : "identity");
    http.setRequestProperty("Content-Type", "application/x-www-form-urlencoded");
    authorization.ifPresent(value -> http.setRequestProperty("Authorization", value));
    if (settings.tenant() != null) {
      http.setRequestProperty(settings.tenantHeader(), settings.tenant());
    }
    http.setDoOutput(true);
    try (OutputStream body = http.getOutputStream()) {
      body.write(form.getBytes(UTF_8));
    }
    http.getResponseCode();
    return http;
  }

  private Reply receive(
      HttpURLConnection http, Predicate<String> keepsLabel, Optional<String> authorization)
      throws IOException, Failure {
    int status = http.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      throw Failure.ofStatus(status, quoted(errorOf(http), authorization));
    }
    Reply reply = read(http, http.getInputStream(), keepsLabel);
    if (!reply.isSuccess()) {
      throw reply.error().isEmpty()
          ? Failure.ofForeignReply()
          : Failure.ofStatus(status, quoted(reply.error(), authorization));
    }
    Optional<String> whyPartial = reply.whyPartial();
    if (whyPartial.isPresent()) {
      throw Failure.ofPartialData(quoted(whyPartial.get(), authorization));
    }
    return reply;
  }

  /** Only the API's own error is of use: a proxy's page is long, and may echo the request. */
  private static String errorOf(HttpURLConnection http) {
    InputStream body = http.getErrorStream();
    try {
      return body == null ? "" : read(http, body, label -> false).error();
    } catch (IOException e) {
      return "";
    }
  }

  private static Reply read(HttpURLConnection http, InputStream body, Predicate<String> keepsLabel)
      throws IOException {
    try (body) {
      boolean zipped = "gzip".equals(http.getContentEncoding());
      return Reply.read(zipped ? new GZIPInputStream(body, 1 << 16) : body, keepsLabel);
    }
  }

  /** The server's words on one short line, less any secret that it repeats. */
  private String quoted(String said, Optional<String> authorization) {
    String safe =
        authorization.map(value -> said.replace(value.split(" ", 2)[1], "***")).orElse(said);
    if (settings.password() != null && !settings.password().isEmpty()) {
      safe = safe.replace(settings.password(), "***");
    }
    return Quotes.shortened(safe);
  }

  /** Made on first use, so that a server starts whatever is wrong with it. */
  private synchronized Route route() {
    if (route == null) {
      route =
          new Route(
              URI.create(settings.url()),
              proxies,
              Optional.ofNullable(settings.caFile()),
              "the ca-file of Prometheus");
    }
    return route;
  }
}
