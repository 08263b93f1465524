package dev.trimtab.connectors.tables;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageFileTest {
  private static final String HEADER = "series,timestamp,cpu_cores,memory_bytes\n";
  private static final String ROWS = "web,300,0.25,1000\nweb,600,1.5,2000\n";
  private static final String CLEAN = HEADER + ROWS;

  @TempDir Path folder;

  static Stream<String> savedForms() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN,
        CLEAN.strip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n  \n,,,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        CLEAN.replaceAll("[^,\n]+", " \"$0\""),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Usage, by series; March\n\nseries,all\n" + CLEAN,
        "Series,Time Stamp,CPU (cores),Memory [Bytes]\n" + ROWS,
        """
        memory_bytes,note,cpu_cores,timestamp,series
        1000,"a,
        b",.25,300,web
        2e3,,1.5,600,web
        """,
        CLEAN + "\uFEFF" + CLEAN);
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsTheSameHoweverItWasSaved(String text) throws IOException {
    assertIsTheCleanUsage(read(text));
  }

  @Test
  void readsGzipAndExcelsUnicodeText() throws IOException {
    assertIsTheCleanUsage(read("usage.CSV.GZ", gzip(CLEAN)));
    assertIsTheCleanUsage(read("usage.txt", ("\uFEFF" + CLEAN).getBytes(UTF_16LE)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-25T14:05:00Z",
        "2024-03-25 14:05",
        "2024-03-25T14:05:00.999z",
        "2024-03-25T19:35:00+05:30",
        "2024-03-25T09:05:00-0500",
        "2024-03-25 15:05:00+01",
        "2024-03-25 14:05:00 UTC",
        "2024-03-25 15:05:00 +0100 CET",
        "2024-03-25 15:05:00 Europe/Paris",
        "2024/3/25 14:05",
        "25.03.2024 14:05:00",
        "25/03/2024 14:05",
        "3/25/24 2:05 PM",
        "3/25/2024, 2:05:00\u202FPM",
        "25-Mar-24 14:05",
        "March 25, 2024 14:05",
        "Mon, 25 Mar 2024 14:05:00 GMT",
        "1711375500",
        "1711375500.5",
        "1711375500000",
        "1711375500000000000"
      })
  void readsEverySpellingOfATime(String time) throws IOException {
    assertThat(times(read(HEADER + "web,\"" + time + "\",1,1")))
        .containsExactly("2024-03-25T14:05:00Z");
  }

  @Test
  void aLaterDateSettlesWhetherTheDayOrTheMonthComesFirst() throws IOException {
    assertThat(times(read(HEADER + "web,02/03/2024 0:00,1,1\nweb,13/03/2024 12:00 AM,1,1")))
        .containsExactly("2024-03-02T00:00:00Z", "2024-03-13T00:00:00Z");
    assertThat(times(read(HEADER + "web,02/03/2024 0:00,1,1\nweb,02/13/2024 12:00 PM,1,1")))
        .containsExactly("2024-02-03T00:00:00Z", "2024-02-13T12:00:00Z");
  }

  @Test
  void aTimeTakesNothingFromTheRowBefore() throws IOException {
    String rows = "web,2024-03-01T05:00:59+05:00,1,1\nweb,2024-03-02 00:00,1,1\nweb,2024-03-03,1,1";
    assertThat(times(read(HEADER + rows)))
        .containsExactly("2024-03-01T00:00:59Z", "2024-03-02T00:00:00Z", "2024-03-03T00:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          250m       | 0.25  | 1.5Gi           | 1610612736
          100000000n | 0.1   | 128Mi           | 134217728
          2          | 2     | 129M            | 129000000
          1.250      | 1.25  | 262.144         | 262144
          1,250      | 1.25  | 262,144         | 262144
          2.5E-1     | 0.25  | 1,61E+09        | 1610000000
          +0,5       | 0.5   | 1.610.612.736   | 1610612736
          -0.0       | 0     | 1,610,612,736.5 | 1610612736.5
          1500 m     | 1.5   | 1 610 612 736,5 | 1610612736.5
          500u       | 5e-4  | 25094292172800m | 25094292172.8
          １.５      | 1.5   | 1.250 GiB       | 1342177280
          0          | 0     | 1E              | 1e18
          """)
  void readsQuantitiesAndLocalNumbers(String cpu, double cores, String memory, double bytes)
      throws IOException {
    Usage usage = read(HEADER + "web,0,\"%s\",\"%s\"".formatted(cpu, memory)).get("web");
    assertThat(usage.cpuCores().values()).containsExactly(cores);
    assertThat(usage.memoryBytes().values()).containsExactly(bytes);
  }

  @Test
  void anUnknownValueIsAGapInItsOwnColumnOnly() throws IOException {
    Usage usage = read(HEADER + "web,0,,1\nweb,60,0.5,NaN\nweb,900,n/a,3").get("web");
    assertThat(samples(usage.cpuCores())).isEqualTo(Map.of(60L, 0.5));
    assertThat(samples(usage.memoryBytes())).isEqualTo(Map.of(0L, 1.0, 900L, 3.0));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void keepsTheHighestOfRepeatsInAnyOrder(int seed) throws IOException {
    var random = new Random(seed);
    List<String> rows = new ArrayList<>();
    Map<String, Map<Long, Double>> highest = new TreeMap<>();
    for (int i = 0; i < 5000; i++) {
      String name = "s" + random.nextInt(3);
      long time = 60L * random.nextInt(900);
      double cores = random.nextInt(4000) / 1000.0;
      rows.add(name + "," + time + "," + cores + ",1");
      highest.computeIfAbsent(name, unused -> new TreeMap<>()).merge(time, cores, Math::max);
    }
    Collections.shuffle(rows, random);

    Map<String, Usage> usage = read(HEADER + String.join("\n", rows));

    assertThat(usage).containsOnlyKeys(highest.keySet());
    usage.forEach((name, one) -> assertThat(samples(one.cpuCores())).isEqualTo(highest.get(name)));
  }

  @Test
  void spellingsOfOneNameAreOneSeries() throws IOException {
    assertThat(read(HEADER + "caf\u00e9,0,1,1\n cafe\u0301\u00a0,60,1,1")).containsOnlyKeys("café");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          web,900,-0.5,1               | cpu_cores "-0.5" is negative
          web,900,1,-1Gi               | memory_bytes "-1Gi" is negative
          web,900,1Gi,1                | cpu_cores "1Gi" is not an amount of cores
          web,900,Infinity,1           | is not an amount of cores
          web,900,1e300,1              | is more than any machine has
          web,900,1,512m               | For mebibytes, write Mi
          web,900,1,1.2.3              | is not an amount of bytes
          web,900,1,"1,500Mi"          | Write 1.500Mi or 1500Mi
          web,900,"1,500",1            | earlier rows mark decimals with "."
          web,900,0,5,1                | more cells than the header
          web,900,1                    | has 3 of 4 cells
          ,900,1,1                     | series is empty
          Total,,9,9                   | remove it if it holds units or totals
          web,01/02/2024 10:00,1,1     | whether the day or the month comes first
          web,2024-02-30T10:00:00Z,1,1 | is no time on the calendar
          web,2024-02-03 10:00 CST,1,1 | ambiguous zone
          web,45376.5868,1,1           | a spreadsheet's count of days
          web,20240325140500,1,1       | is not an epoch time
          web,1.71138E+12,1,1          | is not a time
          """)
  void namesTheLineAndTheCause(String row, String cause) {
    assertThatThrownBy(() -> read(CLEAN + "\n" + row))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("usage.csv, line 5: ", cause);
  }

  @Test
  void refusesDatesInTwoOrders() {
    assertThatThrownBy(() -> read(HEADER + "web,13/01/2024,1,1\nweb,01/14/2024,1,1"))
        .hasMessageContainingAll("line 3", "another order");
  }

  @Test
  void refusesAHeaderThatLeavesDoubt() {
    assertThatThrownBy(() -> read("Title\nseries;timestamp;cpu_cores;memory_mib\n"))
        .hasMessageContaining("line 2: the header lacks memory_bytes");
    assertThatThrownBy(() -> read("cpu_cores," + CLEAN)).hasMessageContaining("cpu_cores twice");
    assertThatThrownBy(() -> read(ROWS)).hasMessageContaining("line 1: found no header");
  }

  @Test
  void refusesFilesThatHoldNoWholeTable() throws IOException {
    byte[] gzip = gzip(HEADER + ROWS.repeat(100_000));
    assertThatThrownBy(() -> read("cut.csv.gz", Arrays.copyOf(gzip, gzip.length - 100)))
        .hasMessageContaining("not a whole gzip file");
    assertThatThrownBy(() -> read("")).hasMessageContaining("it is empty");
    assertThatThrownBy(() -> read(HEADER)).hasMessageContaining("no rows");
    assertThatThrownBy(() -> read(CLEAN + "\"" + ROWS.repeat(100_000)))
        .hasMessageContainingAll("line 4", "unclosed quote");
    assertThatThrownBy(() -> read("old.csv", (HEADER + "café,0,1,1").getBytes(ISO_8859_1)))
        .hasMessageContainingAll("line 2", "CSV UTF-8");
    assertThatThrownBy(() -> UsageFile.read(folder.resolve("absent.csv")))
        .hasMessageContaining("no such file");
  }

  private static void assertIsTheCleanUsage(Map<String, Usage> usage) {
    assertThat(usage).containsOnlyKeys("web");
    assertThat(samples(usage.get("web").cpuCores())).isEqualTo(Map.of(300L, 0.25, 600L, 1.5));
    assertThat(samples(usage.get("web").memoryBytes())).isEqualTo(Map.of(300L, 1e3, 600L, 2e3));
  }

  private static Map<Long, Double> samples(Series series) {
    Map<Long, Double> samples = new TreeMap<>();
    IntStream.range(0, series.size()).forEach(i -> samples.put(series.time(i), series.value(i)));
    return samples;
  }

  private static Stream<String> times(Map<String, Usage> usage) {
    return samples(usage.get("web").cpuCores()).keySet().stream()
        .map(time -> Instant.ofEpochSecond(time).toString());
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private Map<String, Usage> read(String text) throws IOException {
    return read("usage.csv", text.getBytes(UTF_8));
  }

  private Map<String, Usage> read(String name, byte[] bytes) throws IOException {
    return UsageFile.read(Files.write(folder.resolve(name), bytes));
  }
}
