package dev.trimtab.connectors.energy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.trimtab.connectors.calls.Breakdown;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.Route;
import dev.trimtab.connectors.calls.TokenFile;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.input.BoundedInputStream;

/** A URL of the site file. Messages show only its server, and never its token. */
final class Endpoint {
  static final List<String> KEYS =
      List.of("url", "token-file", "token-env", "token-header", "ca-file", "timeout");

  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int MOST_JSON_BYTES = 1 << 16;
  private static final String BROKE_OFF =
      "broke off its reply. Check it, and any proxy in front of it.";

  @SuppressWarnings("ArrayRecordComponent")
  private record Request(String method, String type, byte[] body, Instant from, Instant to) {}

  private final String name;
  private final UrlTemplate url;
  private final Optional<Supplier<String>> token;
  private final Optional<String> tokenHeader;
  private final Optional<String> caFile;
  private final Duration timeout;
  private final Proxies proxies;

  private Endpoint(Section own, String name, UrlTemplate url, Map<String, String> environment) {
    this.name = name;
    this.url = url;
    token = token(own, "t" + name.substring(1), environment);
    tokenHeader = own.text("token-header");
    if (tokenHeader.filter(header -> !header.matches("[\\w-]+")).isPresent()) {
      throw own.problem("token-header", "takes a header's name alone, like X-Api-Key.");
    }
    if (token.isEmpty() && (url.takesToken() || tokenHeader.isPresent())) {
      throw own.missing("token-file", "that or token-env");
    }
    caFile = own.path("ca-file").map(Path::toString);
    timeout = own.span("timeout", 1).orElse(TIMEOUT);
    proxies = new Proxies(environment);
  }

  /**
   * @param name starts with "The", as "The battery" does
   */
  static Optional<Endpoint> in(Section own, String name, Map<String, String> environment) {
    if (!own.has("url") && KEYS.stream().anyMatch(own::has)) {
      throw own.missing("url", "one, or remove the settings that are for a url");
    }
    return own.text("url").map(text -> new Endpoint(own, name, url(own, text), environment));
  }

  /** It is read anew for each call. */
  private static Optional<Supplier<String>> token(
      Section own, String server, Map<String, String> environment) {
    if (own.has("token-file") && own.has("token-env")) {
      throw own.problem("token-env", "cannot stand beside token-file. Keep one.");
    }
    Optional<Path> file = own.path("token-file");
    if (file.isPresent()) {
      return Optional.of(() -> TokenFile.read(file.get().toString(), server));
    }
    return own.text("token-env")
        .map(variable -> environment.getOrDefault(variable, ""))
        .map(text -> () -> TokenFile.checked(text, "token-env", server));
  }

  private static UrlTemplate url(Section own, String text) {
    try {
      return new UrlTemplate(text);
    } catch (IllegalArgumentException e) {
      throw own.problem(
          "url",
          "must be an http or https address with no login and no space. Its only placeholders are"
              + " {token}, {from} and {to}, the last two with an optional pattern:"
              + " {from:yyyyMMdd}.");
    }
  }

  /** A table for that time. */
  byte[] fetch(Instant from, Instant to, int mostBytes) {
    return call(new Request("GET", "text/csv, */*", new byte[0], from, to), mostBytes);
  }

  /** Sends JSON unless the body is empty, and gives the reply's. */
  byte[] exchange(String method, byte[] body) {
    return call(
        new Request(method, "application/json", body, Instant.EPOCH, Instant.EPOCH),
        MOST_JSON_BYTES);
  }

  /** If so, no message may quote the reply. */
  boolean showsToken(byte[] reply) {
    String text = new String(reply, ISO_8859_1);
    return token
        .map(Supplier::get)
        .filter(secret -> text.contains(secret) || text.contains(UrlTemplate.encoded(secret)))
        .isPresent();
  }

  ClusterUnavailableException unavailable(String words) {
    return new ClusterUnavailableException(name + " at " + url.server() + " " + words);
  }

  private byte[] call(Request request, int mostBytes) {
    var route = new Route(url.server(), proxies, caFile, "ca-file");
    long deadline = System.nanoTime() + timeout.toNanos();
    HttpURLConnection http = null;
    try {
      String secret = token.map(Supplier::get).orElse("");
      http = route.open(url.fill(request.from(), request.to(), secret));
      send(http, request, secret);
      int status = http.getResponseCode();
      if (status / 100 != 2) {
        throw unavailable("answered " + status + ". " + remedy(status) + route.caveat());
      }
      return receive(http, mostBytes, deadline);
    } catch (IOException e) {
      throw unavailable(fault(e) + route.caveat());
    } finally {
      if (http != null) {
        http.disconnect();
      }
    }
  }

  private void send(HttpURLConnection http, Request request, String secret) throws IOException {
    int millis = (int) Math.min(Integer.MAX_VALUE, timeout.toMillis());
    http.setConnectTimeout(millis);
    http.setReadTimeout(millis);
    http.setInstanceFollowRedirects(false);
    http.setRequestMethod(request.method());
    http.setRequestProperty("User-Agent", "trimtab");
    http.setRequestProperty("Accept", request.type());
    if (tokenHeader.isPresent()) {
      http.setRequestProperty(tokenHeader.get(), secret);
    } else if (token.isPresent() && !url.takesToken()) {
      http.setRequestProperty("Authorization", "Bearer " + secret);
    }
    if (request.body().length > 0) {
      http.setRequestProperty("Content-Type", request.type());
      http.setDoOutput(true);
      try (OutputStream body = http.getOutputStream()) {
        body.write(request.body());
      }
    }
  }

  private byte[] receive(HttpURLConnection http, int mostBytes, long deadline) throws IOException {
    try (InputStream body =
        BoundedInputStream.builder()
            .setInputStream(http.getInputStream())
            .setAfterRead(count -> keep(deadline))
            .get()) {
      byte[] bytes = body.readNBytes(mostBytes + 1);
      if (bytes.length > mostBytes) {
        throw unavailable("sent more than %d KiB. Ask for less.".formatted(mostBytes >> 10));
      }
      // A table that is cut off would end in a wrong number.
      if (bytes.length < http.getContentLengthLong()) {
        throw unavailable(BROKE_OFF);
      }
      return bytes;
    }
  }

  /** The read time-out alone would let a reply trickle in for ever. */
  private static void keep(long deadline) throws SocketTimeoutException {
    if (System.nanoTime() - deadline > 0) {
      throw new SocketTimeoutException();
    }
  }

  private static String remedy(int status) {
    if (status / 100 == 3) {
      return "Redirects are not followed, so give the final address as its url.";
    }
    return switch (status) {
      case 401, 403 -> "Check its token.";
      case 429, 500, 502, 503, 504 -> "It is overloaded or not ready.";
      default -> "Check its url.";
    };
  }

  private static String fault(IOException e) {
    return switch (Breakdown.of(e)) {
      case SILENCE -> "did not answer in time. Check that it can be reached, or raise its timeout.";
      case UNREACHABLE -> "cannot be reached. Check its url.";
      case BAD_CERTIFICATE ->
          "has a certificate that is from an unknown CA, expired or for another name. Give its CA"
              + " as ca-file.";
      case NO_HANDSHAKE -> "did not complete a TLS handshake. Check its url.";
      case NOT_JSON, BROKE_OFF -> BROKE_OFF;
    };
  }
}
