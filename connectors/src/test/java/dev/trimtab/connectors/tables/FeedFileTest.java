package dev.trimtab.connectors.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.energy.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FeedFileTest {
  private static final String ENTSOE =
      "\"MTU (CET/CEST)\",\"Day-ahead Price [EUR/MWh]\",\"Currency\",\"BZN|FI\"";
  private static final String NEWER_ENTSOE =
      "\"MTU (CET/CEST)\",\"Area\",\"Sequence\",\"Day-ahead Price (EUR/MWh)\","
          + "\"Intraday Period (CET/CEST)\",\"Intraday Price (EUR/MWh)\"";
  private static final String SMARD =
      "\uFEFFDatum von;Datum bis;Belgien [€/MWh] Originalauflösungen;Dänemark 1 [€/MWh]"
          + " Originalauflösungen;Dänemark 2 [€/MWh] Originalauflösungen";
  private static final String DENMARK = "column: Dänemark 1";

  /** A row's format takes its start, its end and its price for a MWh. */
  private record Export(
      String header, String row, String time, String zone, Locale numbers, String settings) {
    /** From midnight in Berlin. The price rises by 50.25 a step from -100.50. */
    List<String> rows(String day, int count, Duration step) {
      var times = DateTimeFormatter.ofPattern(time, Locale.UK);
      ZonedDateTime first =
          LocalDate.parse(day)
              .atStartOfDay(ZoneId.of("Europe/Berlin"))
              .withZoneSameInstant(ZoneId.of(zone));
      return IntStream.range(0, count)
          .mapToObj(
              i -> {
                ZonedDateTime start = first.plus(step.multipliedBy(i));
                return String.format(
                    numbers, row, times.format(start), times.format(start.plus(step)), price(i));
              })
          .toList();
    }
  }

  private static final Export GERMAN_SMARD =
      new Export(SMARD, "%s;%s;-;%,.2f;1,00\r", "dd.MM.yyyy HH:mm", "CET", Locale.GERMANY, DENMARK);

  @TempDir Path folder;

  static Stream<Arguments> exports() {
    String newerRow = "\"%s - %s\",\"BZN|NL\",\"Without Sequence\",\"%.2f\",\"\",\"\"";
    String olderRow = "\"%s - %s\",\"%.2f\",\"EUR\"";
    return Stream.of(
            GERMAN_SMARD,
            new Export(
                "Start date;End date;Germany/Luxembourg [€/MWh] Original resolutions",
                "%s;%s;%,.2f",
                "MMM d, yyyy h:mm a",
                "CET",
                Locale.US,
                ""),
            new Export(
                "Datum;Anfang;Polen [€/MWh] Berechnete Auflösungen",
                "%s;%3$,.2f",
                "dd.MM.yyyy;HH:mm",
                "CET",
                Locale.GERMANY,
                ""),
            new Export(ENTSOE, olderRow, "dd.MM.yyyy HH:mm", "CET", Locale.US, ""),
            new Export(
                ENTSOE.replace("CET/CEST", "EET/EEST"),
                olderRow,
                "dd.MM.yyyy HH:mm",
                "EET",
                Locale.US,
                ""),
            new Export(
                "\"MTU\",\"Price [EUR/MWh]\"",
                "\"%s - %s (CET/CEST)\",\"%.2f\"",
                "dd.MM.yyyy HH:mm",
                "CET",
                Locale.US,
                ""),
            new Export(NEWER_ENTSOE, newerRow, "dd/MM/yyyy HH:mm:ss", "CET", Locale.US, ""),
            new Export(
                NEWER_ENTSOE, newerRow, "dd/MM/yyyy HH:mm:ss (z)", "Europe/Berlin", Locale.US, ""),
            new Export(
                NEWER_ENTSOE.replace("CET/CEST", "UTC"),
                newerRow,
                "dd/MM/yyyy HH:mm:ss",
                "UTC",
                Locale.US,
                ""),
            new Export(
                "when,spot",
                "%s,%3$.2f",
                "yyyy-MM-dd HH:mm",
                "Europe/London",
                Locale.US,
                "time-column: when, zone: Europe/London, unit: EUR/MWh"),
            new Export(
                "timestamp\tprice_eur_per_mwh",
                "%s\t%3$.2f",
                "yyyy-MM-dd'T'HH:mmXXX",
                "CET",
                Locale.US,
                ""))
        .flatMap(
            export ->
                Stream.of(
                    Arguments.of(export, "2024-03-31", "2024-03-30T23:00:00Z", 23, 60),
                    Arguments.of(export, "2024-10-27", "2024-10-26T22:00:00Z", 25, 60),
                    Arguments.of(export, "2025-10-26", "2025-10-25T22:00:00Z", 100, 15),
                    Arguments.of(export, "2024-02-01", "2024-01-31T23:00:00Z", 24, 60)));
  }

  @ParameterizedTest
  @MethodSource("exports")
  void readsDaysOfAnyLengthAndPricesOfAnySign(
      Export export, String day, Instant midnight, int count, int minutes) throws IOException {
    List<String> rows = export.rows(day, count, Duration.ofMinutes(minutes));

    Series prices = read("price", export.settings, export.header, String.join("\n", rows));

    assertThat(prices.size()).isEqualTo(count);
    for (int i = 0; i < count; i++) {
      assertThat(prices.time(i)).isEqualTo(midnight.getEpochSecond() + 60L * minutes * i);
      assertThat(prices.value(i)).isCloseTo(price(i) / 1000, within(1e-12));
    }
  }

  @Test
  void theRepeatedHourGoesByTheRowsOrder() throws IOException {
    List<String> rows =
        new ArrayList<>(GERMAN_SMARD.rows("2024-10-27", 100, Duration.ofMinutes(15)));
    Collections.reverse(rows);
    assertThat(read("price", DENMARK, SMARD, String.join("\n", rows)).values())
        .hasSize(100)
        .isSorted();

    Collections.shuffle(rows, new Random(1));
    assertThatThrownBy(() -> read("price", DENMARK, SMARD, String.join("\n", rows)))
        .hasMessageContaining("comes twice as the clocks go back");
  }

  @Test
  void aLabelTellsWhichOfTwoEqualTimesALoneRowIs() throws IOException {
    Series prices =
        read(
            "price",
            "",
            NEWER_ENTSOE,
            "26/10/2025 02:00:00 (CET) - 26/10/2025 02:15:00 (CET),BZN|NL,Without Sequence,5,,");

    assertThat(times(prices)).containsExactly("2025-10-26T01:00:00Z");
  }

  @Test
  void noValueIsAGapAndNeverZero() throws IOException {
    Series prices =
        read(
            "price",
            "",
            ENTSOE,
            "28.03.2021 00:00 - 28.03.2021 01:00,N/A,EUR",
            "28.03.2021 01:00 - 27.03.2021 02:00,0.00,EUR",
            "28.03.2021 02:00 - 28.03.2021 03:00,,",
            "28.03.2021 03:00 - 28.03.2021 04:00,-,EUR",
            "28.03.2021 04:00 - 28.03.2021 05:00,n/e,EUR",
            "28.03.2021 05:00 - 28.03.2021 06:00,20,EUR");

    assertThat(times(prices)).containsExactly("2021-03-28T00:00:00Z", "2021-03-28T03:00:00Z");
    assertThat(prices.values()).containsExactly(0, 0.02);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"fee: 0|0.01", "where: {Sequence: sequence sequence 2}|0.02"})
  void takesTheFirstAuctionUnlessTold(String settings, double price) throws IOException {
    String row = "01/02/2025 00:00:00 - 01/02/2025 00:15:00,BZN|DE-LU,Sequence Sequence N,N0,,";

    Series prices =
        read(
            "price",
            settings,
            NEWER_ENTSOE,
            row.replaceAll("\\bN", "2"),
            row.replaceAll("\\bN", "1"));

    assertThat(prices.values()).containsExactly(price);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          price  |                  | price_per_kwh                    | -0.135 | -0.135
          price  | fee: 0.05        | Preis (ct/kWh)                   | -2,5   | 0.025
          price  | unit: per MWh    | value                            | 80     | 0.08
          carbon |                  | Carbon intensity gCO₂eq/kWh      | 310    | 310
          carbon |                  | moer_lbs_per_mwh                 | 1000   | 453.59237
          carbon | unit: t/MWh      | value                            | 0.4    | 400
          solar  |                  | fraction                         | 0.25   | 0.25
          solar  |                  | PV (%)                           | 25     | 0.25
          solar  |                  | power_w                          | 2500   | 0.25
          solar  |                  | power_w                          | -8     | 0
          solar  |                  | Yield [kWh]                      | 0,5    | 0.2
          solar  | installed-kw: 4e6 | Solar - Actual Aggregated [MW]  | 1000   | 0.25
          """)
  void convertsUnits(String kind, String settings, String heading, String cell, double expected)
      throws IOException {
    Series series =
        read(kind, settings, "timestamp;" + heading, "1717372800;" + cell, "1717373700;" + cell);

    assertThat(series.values()).containsExactly(new double[] {expected, expected}, within(1e-9));
  }

  @Test
  void smardsPointMarksThousands() throws IOException {
    Series sun =
        read(
            "solar",
            "column: Photovoltaik, installed-kw: 10000000",
            "Datum von;Datum bis;Biomasse [MWh] Originalauflösungen;Photovoltaik [MWh]"
                + " Originalauflösungen",
            "03.06.2024 12:00;03.06.2024 12:15;1.100;1.250",
            "03.06.2024 12:15;03.06.2024 12:30;1.100;500");

    assertThat(sun.values()).containsExactly(0.5, 0.2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          price | | time,a [€/MWh],b [€/MWh]~T,1,2 | line 1: 2 columns could hold the values. Set price.column to one of "a", "b".
          price | column: c | time,a,b~T,1,2 | no column is called "c". Set price.column to one of "a", "b".
          price | column: DK | time,DK1,DK2~T,1,2 | several columns begin with "DK"
          price | column: time, unit: kWh | time,a~T,1 | name one column twice
          price | | time,price~T,1 | "price" names no unit. Set price.unit
          price | unit: ct/kWh | time,EUR/MWh~T,1 | names another unit than price.unit
          price | | time,Price [GBP/MWh]~T,1 | Set currency: GBP
          price | | Date,Price [€/MWh]~2024-06-03 10:00,1 | line 2: Date "2024-06-03 10:00" names no time zone. Set price.zone
          price | zone: Europe/Helsinki | MTU (CET/CEST),EUR/MWh~03.06.2024 10:00,1 | is not in Europe/Helsinki
          price | zone: Europe/London | MTU (UTC),EUR/MWh~03.06.2024 10:00,1 | is not in Europe/London
          price | zone: CET | time,EUR/MWh~2024-03-31 02:00,1 | line 2: clocks in CET skip 2024-03-31T02:00
          price | zone: UTC | time,EUR/MWh~01/02/2024 02:00,1 | whether the day or the month comes first
          price | | time,Area,EUR/MWh~T,FI,1~T,SE,2 | line 3: line 2 has another value
          price | | time,Area,EUR/MWh~T,FI,1~T,SE,2 | price.where: {"Area": "FI"}
          price | | time,EUR/MWh~T,cheap | line 2: EUR/MWh "cheap" is not an amount
          price | | time;EUR/MWh~T;1.250 | the point may mark decimals or thousands
          price | | time,EUR/MWh~T,N/A | no row has a value
          price | | when,EUR/MWh~T,1 | price.time-column
          price | | <?xml version="1.0"?> | it is not CSV
          price | | ~ | it is empty
          solar | | time,fraction~T,45 | line 2: that is 45.0 times the panels' peak
          solar | | time,irradiance (W/m2)~T,450 | names no unit
          solar | | time,kWh~T,1 | one row does not show
          carbon | | time,g/kWh~T,-1 | carbon is negative
          """)
  void refusesWhatItWouldHaveToGuess(String kind, String settings, String table, String message) {
    String[] lines = table.replace("~T", "~2024-06-03T10:00Z").split("~");

    assertThatThrownBy(() -> read(kind, settings, lines))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("feed.csv", message);
  }

  private static double price(int step) {
    return -100.5 + 50.25 * step;
  }

  private static Stream<String> times(Series series) {
    return series.times().mapToObj(time -> Instant.ofEpochSecond(time).toString());
  }

  private Series read(String kind, String settings, String... lines) throws IOException {
    Files.write(folder.resolve("feed.csv"), List.of(lines));
    Path site =
        Files.writeString(
            folder.resolve("site.yml"),
            "{servers: 1, busy-watts: 2, sleep-watts: 1, %s: {file: feed.csv, %s%s}}"
                .formatted(
                    kind,
                    kind.equals("solar") ? "peak-kw: 10, " : "",
                    settings == null ? "" : settings));
    var feeds = SiteFile.read(site).recorded(Instant.EPOCH, Instant.EPOCH).byKind();
    return feeds.values().iterator().next().series();
  }
}
