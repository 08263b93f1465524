package dev.trimtab.connectors.bmc;

import static dev.trimtab.connectors.bmc.Bmcs.told;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.trimtab.connectors.calls.SelfSigned;
import dev.trimtab.connectors.calls.SideBySide;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedfishClientTest {
  private static final List<String> LOGINS = new CopyOnWriteArrayList<>();
  private static HttpsServer server;
  private static ServerSocket silent;
  private static String byCa;
  private static String byPin;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    SelfSigned identity = SelfSigned.in(folder);
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(identity.tls()));
    server.setExecutor(SideBySide.THREADS);
    server.createContext("/", RedfishClientTest::answer);
    server.start();
    silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    byCa = "'caFile':'" + identity.ca() + "'";
    try (InputStream pem = Files.newInputStream(identity.ca())) {
      byte[] der = CertificateFactory.getInstance("X.509").generateCertificate(pem).getEncoded();
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(der);
      byPin =
          "'fingerprints':['" + HexFormat.ofDelimiter(":").withUpperCase().formatHex(digest) + "']";
    }
  }

  @AfterAll
  static void stop() throws IOException {
    server.stop(0);
    silent.close();
  }

  @BeforeEach
  void forget() {
    LOGINS.clear();
  }

  @Test
  void aTrustedBmcIsReadWithABasicLogin() {
    assertThat(read(byCa)).isEqualTo("212.0 Redfish Power");
    assertThat(LOGINS).containsOnly("Basic YWRtaW46dHJpbXRhYg==");
  }

  @Test
  void aPinnedCertificateNeedNotBearTheName() {
    assertThat(read(byPin + ",'address':'localhost'")).isEqualTo("212.0 Redfish Power");
  }

  @Test
  void anUntrustedBmcNeverSeesThePassword() {
    String otherPin = "'fingerprints':['" + "ab".repeat(32) + "']";
    for (String trust : List.of("'fingerprints':[]", otherPin, byCa + ",'address':'localhost'")) {
      assertThat(read(trust)).as(trust).contains("certificate is not trusted");
    }
    assertThat(LOGINS).isEmpty();
  }

  @Test
  void linksAndRedirectsStayOnTheBmc() {
    String elsewhere = "127.0.0.1:" + silent.getLocalPort() + "/power";
    Documents service = service();
    assertThat(service.at("/redirect?/power").has("PowerControl")).isTrue();
    for (String link :
        List.of(
            "https://" + elsewhere,
            "//" + elsewhere,
            "http://127.0.0.1:" + server.getAddress().getPort() + "/power",
            "https://127.0.0.1:" + server.getAddress().getPort() + "@" + elsewhere,
            "/redirect?https://" + elsewhere)) {
      assertThatThrownBy(() -> service.at(link)).as(link).hasMessageContaining("another server");
    }
  }

  @Test
  void badRepliesAreExplained() {
    Documents service = service();
    assertThat(service.at("/missing").isMissingNode()).isTrue();
    assertThatThrownBy(() -> service.at("/refused")).isInstanceOf(BmcFailure.Refused.class);
    assertThat(LOGINS).hasSize(2);
    assertThatThrownBy(() -> service.at("/page")).hasMessageContaining("not JSON");
    assertThatThrownBy(() -> service.at("/large")).hasMessageContaining("1 MiB");
  }

  @Test
  void aSilentBmcIsGivenUp() {
    Bmc bmc = Bmcs.bmc("node", Bmc.Protocol.REDFISH, byPin + ",'port':" + silent.getLocalPort());
    Documents service = new RedfishClient(bmc).loggedIn("x", Deadline.in(Duration.ofMillis(100)));
    assertThatThrownBy(() -> service.at("/redfish/v1/")).hasMessageContaining("in time");
  }

  private static Bmc bmc(String fields) {
    return Bmcs.bmc(
        "node", Bmc.Protocol.REDFISH, fields + ",'port':" + server.getAddress().getPort());
  }

  private static String read(String fields) {
    return told(
        new BmcMeter("unused", 1, Duration.ofSeconds(20)).read(List.of(bmc(fields))).get("node"));
  }

  private static Documents service() {
    return new RedfishClient(bmc(byPin)).loggedIn("x", Deadline.in(Duration.ofSeconds(20)));
  }

  private static void answer(HttpExchange exchange) throws IOException {
    LOGINS.add(exchange.getRequestHeaders().getFirst("Authorization"));
    switch (exchange.getRequestURI().getPath()) {
      case "/redfish/v1/" -> send(exchange, 200, "{'Chassis':{'@odata.id':'/all'}}");
      case "/all" -> send(exchange, 200, "{'Members':[{'@odata.id':'/one'}]}");
      case "/one" -> send(exchange, 200, "{'Power':{'@odata.id':'/power'}}");
      case "/power" -> send(exchange, 200, "{'PowerControl':[{'PowerConsumedWatts':212}]}");
      case "/page" -> send(exchange, 200, "<html>Log in</html>");
      case "/large" -> send(exchange, 200, " ".repeat(1_100_000));
      case "/refused" -> {
        exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"BMC\"");
        send(exchange, 401, "{}");
      }
      case "/redirect" -> {
        exchange.getResponseHeaders().add("Location", exchange.getRequestURI().getQuery());
        send(exchange, 308, "{}");
      }
      default -> send(exchange, 404, "{}");
    }
  }

  private static void send(HttpExchange exchange, int status, String json) throws IOException {
    byte[] body = json.replace('\'', '"').getBytes(UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
