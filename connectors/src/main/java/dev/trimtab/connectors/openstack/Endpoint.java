package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trimtab.connectors.calls.Breakdown;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.calls.Retries;
import dev.trimtab.connectors.calls.Route;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One service at its address. It makes single requests, and follows no redirect. */
record Endpoint(Service service, URI root, Route route, Duration timeout, List<String> secrets) {
  /**
   * @param said the service's own words for an error, on one short line and less any secret
   */
  record Reply(
      int status, JsonNode body, String said, @Nullable String token, @Nullable String retryAfter) {
    boolean succeeded() {
      return status / 100 == 2;
    }

    @Override
    public String toString() {
      return "(" + status + (said.isEmpty() ? "" : ": " + said) + ")";
    }
  }

  /**
   * @throws Retries.Passing if the reply broke off, or the service is busy
   */
  Reply call(String method, String path, Optional<String> token, Optional<Object> body) {
    Reply reply;
    try {
      reply = receive(send(method, path, token, body), token);
    } catch (HttpRetryException e) {
      reply = new Reply(e.responseCode(), MissingNode.getInstance(), "", null, null);
    } catch (IOException e) {
      throw failure(e);
    }
    if (reply.status() >= 500 || reply.status() == 429 || reply.status() == 408) {
      throw new Retries.Passing(
          unavailable("failed or is overloaded %s. Try again later.".formatted(reply)),
          reply.retryAfter());
    }
    return reply;
  }

  /** For a reply that the caller has no use for. */
  ClusterUnavailableException unexpected(String path, Reply reply) {
    String what = path.split("\\?", 2)[0];
    return unavailable(
        switch (reply.status()) {
          case 301, 302, 303, 307, 308 -> "redirects %s. Give its final address.".formatted(reply);
          case 401 ->
              "refused the login %s. Check the password or application credential, that it has not expired, and the user's role in the project."
                  .formatted(reply);
          case 403 ->
              "forbids %s %s. Give the login the admin role, also in each template's project."
                  .formatted(what, reply);
          case 406 -> "is too old %s. Trimtab needs OpenStack Train or later.".formatted(reply);
          default -> "refused %s %s. Check its address.".formatted(what, reply);
        });
  }

  ClusterUnavailableException unavailable(String words) {
    return new ClusterUnavailableException(this + " " + words + route.caveat());
  }

  @Override
  public String toString() {
    return service + " at " + root;
  }

  private HttpURLConnection send(
      String method, String path, Optional<String> token, Optional<Object> body)
      throws IOException {
    HttpURLConnection http = route.open(URI.create(root + path));
    http.setRequestMethod(method);
    http.setConnectTimeout((int) timeout.toMillis());
    http.setReadTimeout((int) timeout.toMillis());
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("User-Agent", "trimtab");
    http.setRequestProperty("Accept", "application/json");
    service
        .versionHeader()
        .ifPresent(value -> http.setRequestProperty("OpenStack-API-Version", value));
    token.ifPresent(value -> http.setRequestProperty("X-Auth-Token", value));
    if (body.isPresent()) {
      byte[] json = Json.MAPPER.writeValueAsBytes(body.get());
      http.setRequestProperty("Content-Type", "application/json");
      // Without this, Java silently repeats a POST whose reply is lost, and makes a second VM.
      http.setFixedLengthStreamingMode(json.length);
      http.setDoOutput(true);
      try (OutputStream out = http.getOutputStream()) {
        out.write(json);
      }
    }
    return http;
  }

  private Reply receive(HttpURLConnection http, Optional<String> token) throws IOException {
    int status = http.getResponseCode();
    if (status / 100 != 2) {
      String said = errorOf(http);
      for (String secret : Stream.concat(secrets.stream(), token.stream()).toList()) {
        said = said.replace(secret, "***");
      }
      return new Reply(
          status,
          MissingNode.getInstance(),
          Quotes.shortened(said),
          null,
          http.getHeaderField("Retry-After"));
    }
    try (InputStream body = http.getInputStream()) {
      return new Reply(
          status, Json.MAPPER.readTree(body), "", http.getHeaderField("X-Subject-Token"), null);
    }
  }

  /** Only the API's own error is of use: a proxy's page is long, and may echo the request. */
  private static String errorOf(HttpURLConnection http) {
    try (InputStream body = http.getErrorStream()) {
      JsonNode error = body == null ? MissingNode.getInstance() : Json.MAPPER.readTree(body);
      return error.findPath("message").asText(error.findPath("detail").asText());
    } catch (IOException e) {
      return "";
    }
  }

  private RuntimeException failure(IOException e) {
    return switch (Breakdown.of(e)) {
      case NOT_JSON ->
          unavailable(
              "answered with something other than JSON, such as a login page. Check its address.");
      case SILENCE ->
          unavailable(
              "did not answer in time. Check that it can be reached, or raise the timeout.");
      case UNREACHABLE ->
          unavailable("cannot be reached. Check that it runs, and the auth-url and endpoint-type.");
      case BAD_CERTIFICATE ->
          unavailable(
              "has a certificate that is from an unknown CA, expired or for another name. Give its"
                  + " CA as ca-file, or as cacert in clouds.yaml.");
      case NO_HANDSHAKE ->
          unavailable(
              "did not complete a TLS handshake. Check whether its address starts with http://.");
      case BROKE_OFF ->
          new Retries.Passing(
              unavailable("broke off its reply. Check it, and any proxy in front of it."), null);
    };
  }
}
