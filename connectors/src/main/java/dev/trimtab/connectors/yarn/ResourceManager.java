package dev.trimtab.connectors.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.Breakdown;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.calls.Route;
import dev.trimtab.connectors.calls.TokenFile;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Optional;

/** One ResourceManager at its address. It makes single requests, and follows no redirect. */
record ResourceManager(String url, Route route, YarnSettings settings) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * A success, or one of the API's own refusals: 400, 403 or 404.
   *
   * @param said its words for a refusal, on one short line and less the token
   */
  record Reply(int status, JsonNode body, String said) {
    boolean succeeded() {
      return status / 100 == 2;
    }

    @Override
    public String toString() {
      return "(" + status + (said.isEmpty() ? "" : ": " + said) + ")";
    }
  }

  static ResourceManager at(String url, YarnSettings settings, Proxies proxies) {
    Optional<String> caFile = Optional.ofNullable(settings.caFile());
    return new ResourceManager(
        url, new Route(URI.create(url), proxies, caFile, "the ca-file of YARN"), settings);
  }

  /** A missing node stands for no body. */
  Reply call(String method, String path, JsonNode body) {
    Optional<String> token =
        Optional.ofNullable(settings.tokenFile())
            .map(file -> TokenFile.read(file, "YARN"))
            .or(() -> Optional.ofNullable(settings.token()));
    try {
      HttpURLConnection http = send(method, path, body, token);
      int status = http.getResponseCode();
      if (status / 100 == 2) {
        try (InputStream text = http.getInputStream()) {
          return new Reply(status, JSON.readTree(text), "");
        }
      }
      String said = errorOf(http);
      String safe = token.map(secret -> said.replace(secret, "***")).orElse(said);
      return refusal(new Reply(status, MissingNode.getInstance(), Quotes.shortened(safe)));
    } catch (IOException e) {
      throw unavailable(fault(e));
    }
  }

  ClusterUnavailableException unavailable(String words) {
    return new ClusterUnavailableException("YARN at " + url + " " + words + route.caveat());
  }

  private HttpURLConnection send(String method, String path, JsonNode body, Optional<String> token)
      throws IOException {
    String user = settings.user();
    String asUser = user == null ? path : Addresses.with(path, "user.name", user);
    HttpURLConnection http = route.open(URI.create(url + "/ws/v1/cluster" + asUser));
    http.setRequestMethod(method);
    http.setConnectTimeout((int) settings.timeout().toMillis());
    http.setReadTimeout((int) settings.timeout().toMillis());
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("User-Agent", "trimtab");
    http.setRequestProperty("Accept", "application/json");
    token.ifPresent(value -> http.setRequestProperty("X-Hadoop-Delegation-Token", value));
    if (!body.isMissingNode()) {
      http.setRequestProperty("Content-Type", "application/json");
      http.setDoOutput(true);
      try (OutputStream out = http.getOutputStream()) {
        JSON.writeValue(out, body);
      }
    }
    return http;
  }

  /** A gateway's 404 must not pass for YARN's, which says that an application is gone. */
  private Reply refusal(Reply reply) {
    int status = reply.status();
    if (status == 403 || (!reply.said().isEmpty() && (status == 400 || status == 404))) {
      return reply;
    }
    throw unavailable(
        switch (status) {
          case 301, 302, 303, 307, 308 ->
              "redirects %s. List each ResourceManager's final address in urls.".formatted(reply);
          case 401 ->
              "refused the login %s. With Kerberos, give a delegation token that has not expired."
                  .formatted(reply);
          default -> "failed %s. Check that it runs, and its address.".formatted(reply);
        });
  }

  /** Only the API's own error is of use: a proxy's page is long, and may echo the request. */
  private static String errorOf(HttpURLConnection http) {
    try (InputStream body = http.getErrorStream()) {
      return body == null ? "" : JSON.readTree(body).at("/RemoteException/message").asText();
    } catch (IOException e) {
      return "";
    }
  }

  private static String fault(IOException e) {
    return switch (Breakdown.of(e)) {
      case NOT_JSON -> "answered with something other than JSON. Check its address.";
      case SILENCE -> "did not answer in time. Check that it can be reached, or raise the timeout.";
      case UNREACHABLE -> "cannot be reached. Check that it runs, and its address.";
      case BAD_CERTIFICATE ->
          "has a certificate that is from an unknown CA, expired or for another name. Give its CA"
              + " as ca-file.";
      case NO_HANDSHAKE ->
          "did not complete a TLS handshake. Check whether its address starts with http://.";
      case BROKE_OFF -> "broke off its reply. Check it, and any proxy in front of it.";
    };
  }
}
