package dev.trimtab.connectors.bmc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.Route;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;

/** Gets documents from one BMC over TLS, and from nowhere else. It uses no proxy. */
final class RedfishClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_DOCUMENTS = 100;
  private static final int MOST_REDIRECTS = 3;
  private static final int LONGEST_CONNECT_MILLIS = 10_000;

  private final String user;
  private final URI origin;
  private final Route route;
  private final Optional<Pins> pins;

  RedfishClient(Bmc bmc) {
    user = bmc.account().user();
    origin = URI.create("https://" + bmc.account().authority() + "/");
    pins =
        Optional.ofNullable(bmc.settings().fingerprints())
            .filter(some -> !some.isEmpty())
            .map(Pins::new);
    try {
      Optional<String> caFile = Optional.ofNullable(bmc.settings().caFile());
      route = new Route(origin, new Proxies(Map.of()), caFile, "bmc.ca-file");
    } catch (ClusterUnavailableException e) {
      throw new BmcFailure(String.valueOf(e.getMessage()));
    }
  }

  /** A basic login leaves no session behind, of which BMCs allow few. */
  Documents loggedIn(String password, Deadline deadline) {
    String login =
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    Map<String, JsonNode> seen = new HashMap<>();
    return link -> {
      if (seen.size() == MOST_DOCUMENTS) {
        throw new BmcFailure("The BMC has too many documents to search. Set bmc.chassis.");
      }
      return seen.computeIfAbsent(link, unseen -> get(unseen, login, deadline));
    };
  }

  private JsonNode get(String link, String login, Deadline deadline) {
    URI address = onThisBmc(origin, link);
    try {
      for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        HttpsURLConnection https = open(address, login, deadline);
        int status = https.getResponseCode();
        if (status == HttpsURLConnection.HTTP_OK) {
          return JSON.readTree(body(https, deadline));
        }
        String location = https.getHeaderField("Location");
        https.disconnect();
        if (status / 100 != 3 || location == null) {
          return absent(status);
        }
        address = onThisBmc(address, location);
      }
      throw new BmcFailure("The BMC redirects without end. Check bmc.address and bmc.port.");
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private HttpsURLConnection open(URI address, String login, Deadline deadline) throws IOException {
    var https = (HttpsURLConnection) route.open(address);
    pins.ifPresent(some -> some.guard(https));
    https.setConnectTimeout(Math.min(deadline.millisOrFail(), LONGEST_CONNECT_MILLIS));
    https.setReadTimeout(deadline.millisOrFail());
    https.setInstanceFollowRedirects(false);
    https.setRequestProperty("User-Agent", "trimtab");
    https.setRequestProperty("Accept", "application/json");
    https.setRequestProperty("Authorization", login);
    return https;
  }

  private URI onThisBmc(URI from, String link) {
    URI to;
    try {
      to = from.resolve(link.replace(" ", "%20"));
    } catch (IllegalArgumentException e) {
      throw new BmcFailure("The BMC gave a link that is no URL. Try the meter ipmi.");
    }
    String authority = to.getRawAuthority() + (hasPort(to) ? "" : ":443");
    if (!"https".equals(to.getScheme()) || !authority.equalsIgnoreCase(origin.getRawAuthority())) {
      throw new BmcFailure(
          "The BMC points to another server, which is not given the login. Set bmc.address to the"
              + " name that the BMC calls itself.");
    }
    return to;
  }

  private static boolean hasPort(URI address) {
    return String.valueOf(address.getRawAuthority()).matches(".*:\\d+");
  }

  private static byte[] body(HttpsURLConnection https, Deadline deadline) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] part = new byte[8192];
    try (InputStream body = https.getInputStream()) {
      for (int size = body.read(part); size >= 0; size = body.read(part)) {
        all.write(part, 0, size);
        if (all.size() > MOST_BYTES || deadline.millisLeft() == 0) {
          https.disconnect();
          deadline.millisOrFail();
          throw new BmcFailure("The BMC's reply passed 1 MiB. Check bmc.address and bmc.port.");
        }
      }
    }
    return all.toByteArray();
  }

  /** BMCs link to documents that they then fail to make, and another may still serve. */
  private static JsonNode absent(int status) {
    return switch (status) {
      case 401, 403 -> throw new BmcFailure.Refused();
      case 429, 502, 503, 504 ->
          throw new BmcFailure("The BMC is busy or starting (%d).".formatted(status));
      default -> MissingNode.getInstance();
    };
  }

  /** An exception's own message may quote the reply, so none is passed on. */
  private static BmcFailure failure(IOException e) {
    if (e instanceof SocketTimeoutException) {
      return BmcFailure.silence();
    }
    if (e instanceof JsonProcessingException) {
      return new BmcFailure("The BMC's reply is not JSON. Check that Redfish is on.");
    }
    if (e instanceof UnknownHostException) {
      return new BmcFailure("The BMC's name does not resolve. Check bmc.address.");
    }
    if (e.getCause() instanceof CertificateException) {
      return new BmcFailure(
          "The BMC's certificate is not trusted. Give its SHA-256 in bmc.fingerprints, or its CA as"
              + " bmc.ca-file and its name as bmc.address.");
    }
    return new BmcFailure(
        e instanceof SSLException
            ? "The BMC did not complete a TLS handshake. Check bmc.port, and that it has TLS 1.2."
            : "The BMC cannot be reached. Check its address and port.");
  }
}
