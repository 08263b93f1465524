package dev.trimtab.connectors.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteFileTest {
  private static final String LEAST = "servers: 10\nbusy-watts: 280\nsleep-watts: 10\n";

  @TempDir Path folder;

  @Test
  void threeKeysMakeASite() throws IOException {
    GreenSite green = read("\uFEFF" + LEAST.replace("\n", "\r\n")).green();

    Duration day = Duration.ofDays(1);
    var servers = new Servers(10, 1, 280, 10, 10, 0, 0);
    assertThat(green.site())
        .isEqualTo(new Site(servers, Duration.ofHours(1), day, day, 0, Battery.NONE));
    assertThat(green.battery()).isEmpty();
    assertThat(green.currency()).isEqualTo("EUR");
  }

  @Test
  void readsEveryKeyAndNoFeed() throws IOException {
    SiteFile file =
        read(
            LEAST
                + """
                processors-per-server: 8
                idle-watts: 150
                wake-time: 2m
                always-on: 3
                slot: 15m
                epoch: 12h
                start-within: PT6H
                currency: GBP
                solar: {file: feeds/none.csv, peak-kw: 4.5}
                battery: {capacity-kwh: 6, max-kw: 3, efficiency: 0.9}
                """);

    assertThat(file.green().site())
        .isEqualTo(
            new Site(
                new Servers(10, 8, 280, 150, 10, 3, 120),
                Duration.ofMinutes(15),
                Duration.ofHours(12),
                Duration.ofHours(6),
                4.5,
                new Battery(6, 3, 0.9)));
    assertThat(file.green().battery()).as("with no url").isEmpty();
    assertThat(file.files()).containsExactly(folder.resolve("feeds/none.csv"));
  }

  @Test
  void dataNodesGoByNameOrPattern() throws IOException {
    SiteFile file = read(LEAST + "data-nodes: [n1, 007, \"db-*\"]");

    assertThat(List.of("n1", "n10", "007", "db-2", "mydb-2"))
        .filteredOn(file.green().dataNodes()::include)
        .containsExactly("n1", "007", "db-2");
    assertThat(file.green().site().servers().alwaysOn()).isEqualTo(2);
    assertThat(file.green().dataNodes().missingFrom(List.of("n1", "db-1"))).containsExactly("007");
  }

  @Test
  void theFirstRuleThatFitsLetsAJobScaleWithinTheSite() throws IOException {
    SiteFile file =
        read(
            LEAST
                + """
                scaling:
                  - {user: "3", serial-share: 1}
                  - {type: "1*", shrink-to: 0.5, grow-to: 4, serial-share: 0.1}
                """);

    assertThat(file.scaled(Job.plain("a", 0, 5, 60, "2", "12")).scaling())
        .contains(new Scaling(3, 10, 0.1));
    assertThat(file.scaled(Job.plain("b", 0, 5, 60, "3", "12")).scaling()).isEmpty();
    assertThat(file.scaled(Job.plain("c", 0, 5, 60, "2", "21")).scaling()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          idle_watts: 150 | line 4: idle_watts is no setting. Use one of servers, processors-per-server
          servers: 11 | line 4: servers is given twice
          idle-watts: 300 | line 4: idle-watts cannot be "300". Write a plain number from 10 to 280.
          idle-watts: .nan | Write a plain number
          always-on: 1.5 | Write a whole number from 0 to 10.
          slot: 60 | slot cannot be "60". Write a duration
          slot: 7m | line 4: slot leaves part of a slot over
          slot: 1s | slot is too short
          currency: euro | Write its code
          data-nodes: n[1-3] | takes names, and patterns
          solar: sun.csv | solar must hold settings of its own
          solar: {file: sun.csv} | line 4: solar.peak-kw is missing
          price: {file: a.csv, fee: 0,05} | If it follows a decimal comma, write a point
          price:~  file: a.csv~  peak-kw: 1 | line 6: price.peak-kw is no setting
          price: {column: a} | price.file is missing. Give a file or a url.
          price: {file: a.csv, zone: Berlin} | Write it like UTC, Europe/Berlin
          price: {file: a.csv, unit: EUR} | Write per kWh, ct/kWh or per MWh.
          price: {file: a.csv, url: "http://127.0.0.1"} | cannot stand beside file
          price: {url: "file:///SECRET"} | price.url must be an http or https address
          price: {url: "http://me:SECRET@127.0.0.1"} | with no login
          price: {url: "http://127.0.0.1/{day}?key=SECRET"} | Its only placeholders
          price: {url: "http://127.0.0.1/{from:bbb}"} | Its only placeholders
          price: {url: "http://127.0.0.1/{token}"} | price.token-file is missing
          price: {url: "http://127.0.0.1", token: SECRET} | price.token is no setting
          battery: {capacity-kwh: 5} | battery.max-kw is missing
          battery: {capacity-kwh: 5, max-kw: 0} | battery.max-kw cannot be "0"
          battery: {capacity-kwh: 5, max-kw: 2, efficiency: 85} | from 0.1 to 1
          battery: {capacity-kwh: 5, max-kw: 2, token-env: A} | battery.url is missing
          scaling: [{grow-to: 2}] | scaling.serial-share is missing
          slot: [1h | this is not YAML
          """)
  void aFaultNamesItsLineAndRemedy(String lines, String message) {
    assertThatThrownBy(() -> read(LEAST + lines.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("site.yml, line ", message)
        .hasMessageNotContaining("SECRET");
  }

  @Test
  void aFileThatIsNoSiteSaysSo() {
    assertThatThrownBy(() -> read("")).hasMessageContaining("it is no site file");
    assertThatThrownBy(() -> read("servers: 1")).hasMessageContaining("busy-watts is missing");
    assertThatThrownBy(() -> SiteFile.open(folder.resolve("none.yml")))
        .hasMessageContaining("no such file");
  }

  private SiteFile read(String text) throws IOException {
    return SiteFile.read(Files.writeString(folder.resolve("site.yml"), text));
  }
}
