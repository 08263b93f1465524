package dev.trimtab.connectors.energy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.connectors.energy.EnergyFeed.Supply;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.Reading;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table runs by the hour for three days from midnight, and it is half past two. */
class SiteFeedsTest {
  private static final Instant MIDNIGHT = Instant.parse("2024-06-03T00:00:00Z");
  private static final Instant NOW = MIDNIGHT.plus(Duration.ofMinutes(150));

  @TempDir Path folder;
  private LocalServer server;

  @BeforeEach
  void start() throws IOException {
    server = new LocalServer();
    answer(200, table(72));
    Files.writeString(folder.resolve("all.csv"), table(72));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void givesEveryPublishedPriceButNoSunOrCarbonToCome() throws IOException {
    Supply supply =
        feed("solar: {file: all.csv, peak-kw: 1}\nprice: {url: URL}\ncarbon: {file: all.csv}")
            .read(NOW);

    Feeds feeds = supply.feeds();
    assertThat(supply.problems()).isEmpty();
    assertThat(feeds.price().size()).isEqualTo(72);
    assertThat(feeds.solar().values()).containsExactly(0.5, 0.5);
    assertThat(feeds.carbon().values()).containsExactly(300, 300);
  }

  @Test
  void aFeedThatFailsStopsNoOther() throws IOException {
    Supply supply = feed("solar: {file: none.csv, peak-kw: 1}\nprice: {file: all.csv}").read(NOW);

    assertThat(supply.feeds().solar().isEmpty()).isTrue();
    assertThat(supply.feeds().price().size()).isEqualTo(72);
    assertThat(supply.problems()).singleElement().asString().contains("none.csv", "no such file");
  }

  @Test
  void aFileIsReadAgainWhenItChanges() throws IOException {
    EnergyFeed feed = feed("price: {file: all.csv}");
    feed.read(NOW);

    Files.writeString(folder.resolve("all.csv"), table(96));

    assertThat(feed.read(NOW).feeds().price().size()).isEqualTo(96);
  }

  @Test
  void fetchesOnceInEachPeriodAndKeepsTheLastGoodCopy() throws IOException {
    EnergyFeed feed = feed("price: {url: URL, refresh: 30m}");
    feed.read(NOW);
    feed.read(after(29));
    assertThat(server.requests).hasSize(1);

    answer(503, "");
    Supply failing = feed.read(after(30));
    feed.read(after(30));
    assertThat(server.requests).hasSize(2);
    assertThat(failing.feeds().price().size()).isEqualTo(72);
    assertThat(failing.problems()).singleElement().asString().contains("503", "last good copy");

    answer(200, table(96));
    Supply mended = feed.read(after(31));
    assertThat(mended.feeds().price().size()).isEqualTo(96);
    assertThat(mended.problems()).isEmpty();
  }

  @Test
  void fillsInDatesAndTheToken() throws IOException {
    feed("price: {url: \"URL/{from:yyyy/MM/dd}?to={to}&key={token}\", token-env: KEY}").read(NOW);

    assertThat(server.requests.get(0).getRequestURI())
        .hasToString("/2024/05/06?to=2024-06-05T02%3A00%3A00Z&key=s3cret%2F%2Btoken");
    assertThat(server.requests.get(0).getRequestHeaders().getFirst("Authorization")).isNull();
  }

  @Test
  void readsATokensFileForEachCall() throws IOException {
    EnergyFeed feed = feed("price: {url: URL, token-file: key, token-header: auth-token}");
    assertThat(feed.read(NOW).problems())
        .singleElement()
        .asString()
        .contains("The token-file of the price feed cannot be read");
    assertThat(server.requests).isEmpty();

    Files.writeString(folder.resolve("key"), "rotated\n");
    feed.read(after(1));

    assertThat(server.requests.get(0).getRequestHeaders().getFirst("auth-token"))
        .isEqualTo("rotated");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          401 | TOKEN is wrong              | answered 401. Check its token.
          302 | ''                          | Redirects are not followed
          200 | <html>Log in</html>         | cannot be read. Its table: it is not CSV
          200 | time,EUR/MWh~soon,1         | cannot be read. Its table, line 2: time "soon"
          200 | time,EUR/MWh~bad key TOKEN,1 | a reply that repeats the token
          """)
  void aFaultShowsNeitherTokenNorPath(int status, String body, String message) throws IOException {
    answer(status, body.replace('~', '\n').replace("TOKEN", LocalServer.TOKEN));

    assertThat(problemOf("url: \"URL/private?key={token}\", token-env: KEY"))
        .contains("The price feed at " + server.url() + " ", message)
        .doesNotContain("s3cret", "private");
  }

  @Test
  void aTableThatIsCutOffIsNotUsed() throws IOException {
    server.handler =
        exchange -> {
          byte[] table = table(72).getBytes(UTF_8);
          exchange.sendResponseHeaders(200, table.length);
          exchange.getResponseBody().write(table, 0, table.length - 2);
          exchange.getResponseBody().flush();
          throw new IOException("gone");
        };

    assertThat(problemOf("url: URL")).contains("broke off");
  }

  @ParameterizedTest
  @CsvSource({"1, 50, 1s, did not answer in time", "1000000, 0, 1m, sent more than 32768 KiB"})
  void aReplyWithNoEndIsGivenUp(int bytes, int pauseMillis, String timeout, String message)
      throws IOException {
    server.handler =
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          OutputStream body = exchange.getResponseBody();
          for (int i = 0; i < 60; i++) {
            body.write(new byte[bytes]);
            body.flush();
            LockSupport.parkNanos(pauseMillis * 1_000_000L);
          }
          body.close();
        };

    assertThat(problemOf("url: URL, timeout: " + timeout)).contains(message);
  }

  @Test
  void probesTellHowEachFeedIsReadOrWhyNot() throws Exception {
    SiteFile site = server.site(folder, "price: {url: URL}\ncarbon: {file: none.csv}");

    List<Probe> probes = site.probes("c", () -> NOW);

    assertThat(probes).extracting(Probe::connector).containsExactly("price feed", "carbon feed");
    Reading prices = probes.get(0).look().call();
    assertThat(prices.healthy()).isTrue();
    assertThat(prices.detail())
        .isEqualTo("72 values until 2024-06-05T23:00:00Z, from \"price_per_kwh\".");
    assertThat(prices.dataAge()).contains(Duration.ofMinutes(30));
    assertThat(probes.get(1).look().call().healthy()).isFalse();
  }

  @Test
  void aFeedThatHasStoppedFailsItsProbe() throws Exception {
    SiteFile site = server.site(folder, "price: {file: all.csv}");

    Reading reading = site.probes("c", () -> after(4 * 24 * 60)).get(0).look().call();

    assertThat(reading.healthy()).isFalse();
    assertThat(reading.detail()).contains("stale", "2024-06-05T23:00:00Z");
  }

  private String problemOf(String settings) throws IOException {
    Supply supply = feed("price: {" + settings + "}").read(NOW);
    assertThat(supply.feeds().price().isEmpty()).isTrue();
    return supply.problems().get(0);
  }

  private EnergyFeed feed(String settings) throws IOException {
    return server.site(folder, settings).green().feed();
  }

  private void answer(int status, String body) {
    server.handler = exchange -> LocalServer.reply(exchange, status, body);
  }

  private static Instant after(int minutes) {
    return NOW.plus(Duration.ofMinutes(minutes));
  }

  private static String table(int hours) {
    var table = new StringBuilder("timestamp,fraction,grams_per_kwh,price_per_kwh\n");
    for (int hour = 0; hour < hours; hour++) {
      table.append(MIDNIGHT.plus(Duration.ofHours(hour))).append(",0.5,300,0.25\n");
    }
    return table.toString();
  }
}
