package dev.trimtab.connectors.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.sun.net.httpserver.HttpExchange;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a controller that does what docs/energy-feeds.md asks, and no more. */
class HttpBatteryTest extends BatteryControlContract {
  private static final ObjectMapper JSON = new ObjectMapper();

  private LocalServer server;
  private SiteFile site;
  private volatile Instant now = Instant.parse("2024-06-03T10:00:00Z");
  private volatile double levelKwh = 2;
  private volatile JsonNode setPoint = NullNode.instance;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    server = new LocalServer();
    server.handler = this::answer;
    site =
        server.site(
            folder, "battery: {capacity-kwh: 6, max-kw: 3, url: URL/battery, token-env: KEY}");
  }

  @AfterEach
  @Override
  protected void disconnect() {
    server.close();
  }

  @Override
  protected BatteryControl control() {
    return site.green().battery().orElseThrow();
  }

  @Override
  protected Battery battery() {
    return site.green().site().battery();
  }

  @Override
  protected Instant now() {
    return now;
  }

  @Override
  protected void advance(Duration time) {
    now = now.plus(time);
    levelKwh =
        battery()
            .levelAfter(levelKwh, setPoint.path("chargeKw").asDouble(), time.toSeconds() / 3600.0);
    if (!now.isBefore(Instant.parse(setPoint.path("expires").asText()))) {
      setPoint = NullNode.instance;
    }
  }

  @Test
  void sendsTheDocumentedFieldsWithItsToken() {
    control().send(new BatteryControl.SetPoint(-1.5, new BatteryOrder(0, 0.5), now));

    assertThat(setPoint)
        .hasToString(
            "{\"chargeKw\":-1.5,\"fillToKwh\":0.0,\"keepKwh\":0.5,\"expires\":\"2024-06-03T10:00:00Z\"}");
    assertThat(server.requests.get(0).getRequestHeaders().getFirst("Authorization"))
        .isEqualTo("Bearer " + LocalServer.TOKEN);
  }

  @Test
  void aProbeOnlyReads() throws Exception {
    levelKwh = 6.1;

    assertThat(site.probes("c", () -> now).get(0).look().call().detail())
        .isEqualTo("It holds 6.0 of 6.0 kWh.");
    assertThat(server.requests).extracting(HttpExchange::getRequestMethod).containsExactly("GET");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | <html>Log in</html>  | gave no JSON
          200 | ''                   | gave no number as levelKwh
          200 | {"levelKwh": null}   | gave no number as levelKwh
          200 | {"levelKwh": 55}     | its capacity-kwh is 6.0
          200 | {"levelKwh": 1, "setPoint": {"chargeKw": 1}} | gave no number as fillToKwh
          403 | {"levelKwh": 1}      | answered 403. Check its token.
          """)
  void aStrangeReplyIsNoLevel(int status, String body, String message) {
    server.handler = exchange -> LocalServer.reply(exchange, status, body);

    assertThatThrownBy(control()::read)
        .isInstanceOf(ClusterUnavailableException.class)
        .hasMessageContainingAll("The battery at " + server.url(), message);
  }

  private void answer(HttpExchange exchange) throws IOException {
    switch (exchange.getRequestMethod()) {
      case "PUT" -> setPoint = JSON.readTree(exchange.getRequestBody());
      case "DELETE" -> setPoint = NullNode.instance;
      default -> {
        LocalServer.reply(
            exchange, 200, "{\"levelKwh\": %s, \"setPoint\": %s}".formatted(levelKwh, setPoint));
        return;
      }
    }
    LocalServer.reply(exchange, 204, "");
  }
}
