package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A busy server draws 1 kW and any other nothing. A kWh costs 0.50, but -0.10 from 04:00 to 05:00,
 * and the panels give 1 kW from 10:00 to 14:00. The log begins at midnight on 3 June.
 */
class GreenCommandTest {
  private static final Instant ZERO = Instant.parse("2024-06-03T00:00:00Z");
  private static final String HEADER = "; UnixStartTime: " + ZERO.getEpochSecond() + "\n";
  private static final String SERVERS =
      "servers: 2\nbusy-watts: 1000\nsleep-watts: 0\nepoch: 12h\nstart-within: 12h\n";
  private static final String PRICE = "price: {file: feeds.csv}\n";
  private static final String SUN = "solar: {file: feeds.csv, peak-kw: 1}\n";

  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  @BeforeEach
  void writeSite() throws IOException {
    var feeds = new StringBuilder("timestamp,fraction,price_per_kwh\n");
    for (int hour = -72; hour < 48; hour++) {
      int ofDay = Math.floorMod(hour, 24);
      feeds.append(ZERO.plus(Duration.ofHours(hour)));
      feeds
          .append(ofDay >= 10 && ofDay < 14 ? ",1" : ",0")
          .append(ofDay == 4 ? ",-0.1\n" : ",0.5\n");
    }
    write("feeds.csv", feeds.toString());
    write("site.yml", SERVERS + PRICE);
    write("jobs.swf", HEADER + job(1, 0, -1, 1));
  }

  @Test
  void plansAJobIntoTheHourThatPays() throws IOException {
    assertThat(run("--goal cost --report ./report.html")).isZero();

    assertThat(start(1)).isBetween(4 * 3600L, 4 * 3600L + 1800);
    assertThat(said.toString())
        .containsPattern("Cost, EUR +0.25 +-0.05 +-0.30")
        .contains("cost falls by 0.30 EUR");
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("Price of a kWh", "Jobs that wait");
  }

  @Test
  void replaysAJobIntoTheSun() throws IOException {
    write("site.yml", SERVERS + SUN);

    assertThat(run("--replay --report ./report.html")).isZero();

    assertThat(start(1)).isBetween(10 * 3600L, 12 * 3600L);
    assertThat(said.toString())
        .containsPattern("Grid, kWh +0.5 +0.0 +-0.5")
        .containsPattern("Solar, kWh +0.0 +0.5")
        .containsPattern("Wasted, kWh +8.0 +7.5")
        .contains("Late jobs: 0");
    assertThat(folder.resolve("report.html")).content().doesNotContain("The epoch ends");
  }

  @Test
  void theBatterysRowsRunToTheEndOfTheFeedsEvenWithNoJobs() throws IOException {
    write("site.yml", SERVERS + SUN + "battery: {capacity-kwh: 1.2, max-kw: 1, efficiency: 0.8}");
    write("jobs.swf", HEADER);

    assertThat(run("--replay --method at-once --battery-out ./battery.csv")).isZero();

    assertThat(lines("out.csv")).containsExactly("job,start");
    assertThat(lines("battery.csv"))
        .hasSize(49)
        .filteredOn(row -> !row.endsWith(",0"))
        .containsExactly(
            "timestamp,charge_kw", "2024-06-03T10:00:00Z,1", "2024-06-03T11:00:00Z,0.5");
  }

  @Test
  void anEpochHasTheJobsThatWaitOrComeInIt() throws IOException {
    String ended = job(1, 0, 0, 1);
    String running = job(2, 0, 3000, 1);
    String waiting = job(3, 10, 5000, 2);
    write(
        "jobs.swf", HEADER + ended + running + waiting + job(4, 9000, 0, 1) + job(5, 99_000, 0, 1));

    assertThat(run("--at 2024-06-03T01:00Z --method at-once")).isZero();

    assertThat(lines("out.csv")).hasSize(3);
    assertThat(start(3)).isGreaterThan(3600);
    assertThat(start(4)).isEqualTo(9000);
    assertThat(said.toString()).contains("Planned 2 jobs", "beside 1 running", "1 job after that");
  }

  @Test
  void aJobThatCannotStartInTimeIsNamedWithTheCause() throws IOException {
    write("site.yml", SERVERS.replace("within: 12h", "within: 1m"));
    write("jobs.swf", HEADER + job(1, 0, -1, 2) + job(2, 0, -1, 2) + job(3, 0, -1, 3));

    assertThat(run("--all")).isEqualTo(3);

    assertThat(said.toString())
        .containsPattern("2 +The cluster has no room for it until 2024-06-03T00:30:00Z")
        .containsPattern("3 +It needs 3 processors and the cluster has 2");
    assertThat(run("--replay")).isZero();
    assertThat(said.toString()).contains("Late jobs: 1, and 1 if run at once", "wider than");
  }

  @ParameterizedTest
  @CsvSource({"--replay", "--all"})
  void withFeedsOfAnotherTimeJobsJustRun(String option) throws IOException {
    assertThat(run(option + " --goal cost --start 1996-09-23T12:00Z")).isZero();

    assertThat(start(1)).isZero();
    assertThat(said.toString())
        .contains("It does not cover the log", "from 2024-05-31T00:00:00Z", "1996-09-23T12:00:00Z")
        .contains("run at once", "the saving in cost is not known")
        .doesNotContain("Cost, EUR");
  }

  @Test
  void aReplayEndsWhenTold() throws IOException {
    write("jobs.swf", HEADER + job(1, 0, -1, 1) + job(2, 86_400, -1, 1));

    assertThat(run("--replay --until 2024-06-04T00:00Z --battery-out ./battery.csv")).isZero();

    assertThat(lines("out.csv")).hasSize(2);
    assertThat(lines("battery.csv")).hasSize(25);
  }

  @Test
  void jobsThatCanScaleAreWrittenWithTheirProcessors() throws IOException {
    write("site.yml", SERVERS + "scaling: [{shrink-to: 0.5, serial-share: 0.5}]");
    write("jobs.swf", HEADER + job(1, 0, -1, 2));

    assertThat(run("--method cgdp-basic")).isZero();

    assertThat(lines("out.csv")).first().isEqualTo("job,start,processors");
    assertThat(lines("out.csv")).last().asString().endsWith(",1");
  }

  @Test
  void twoJobsMayNotShareANumber() throws IOException {
    write("jobs.swf", HEADER + job(7, 0, -1, 1) + job(7, 60, -1, 1));

    assertThat(run("--replay")).isEqualTo(2);
    assertThat(said.toString()).contains("two jobs have the number 7");
  }

  @Test
  void aLogWithNoStartTimeNeedsOne() throws IOException {
    write("jobs.swf", job(1, 0, -1, 1));

    assertThat(run("--replay")).isEqualTo(2);
    assertThat(said.toString()).contains("it has no UnixStartTime", "--start");
    assertThat(run("--start 2024-06-03T00:00Z")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --goal money                       | is not one of grid, cost, carbon
          --replay --at 2024-06-03           | are for one epoch
          --until 2024-06-03                 | Add --replay
          --replay --until 2024-06-01T00:00Z | must be after the first job
          --battery-kwh 1                    | from 0 to the site's capacity-kwh
          --at noon                          | --at
          --battery-out ./feeds.csv          | feeds.csv
          """)
  void badOptionsWriteNothing(String options, String message) {
    assertThat(run(options)).isEqualTo(2);

    assertThat(said.toString()).contains(message);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  /** It asks for an hour, and runs for half. */
  private static String job(int id, long submit, long wait, int processors) {
    return "%d %d %d 1800 %d -1 -1 %4$d 3600 -1 1 1 1 1 1 1 -1 -1\n"
        .formatted(id, submit, wait, processors);
  }

  private long start(int job) throws IOException {
    String row =
        lines("out.csv").stream().filter(one -> one.startsWith(job + ",")).findAny().orElseThrow();
    return Long.parseLong(row.substring(row.indexOf(',') + 1));
  }

  private int run(String options) {
    String[] words =
        Stream.of(("green ./jobs.swf --site ./site.yml --out ./out.csv " + options).split(" "))
            .map(word -> word.startsWith("./") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(said), new PrintWriter(said), words);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private List<String> lines(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name));
  }
}
