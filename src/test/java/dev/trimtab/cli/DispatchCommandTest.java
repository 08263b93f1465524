package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two jobs arrive together, and each needs the whole machine: one of 900 s, then one of 20 s. */
class DispatchCommandTest {
  private static final String HEADER = "; MaxProcs: 4\n";
  private static final String JOBS =
      """
      1 0 0   900 4 -1 -1 4 1000 -1 1 <lab> -1 -1 -1 -1 -1 -1
      2 0 980 25  4 -1 -1 4 20   -1 1 phys  -1 -1 -1 -1 -1 -1
      """;

  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  @Test
  void replaysBesideEasyAndTheLogsOwnWaits() throws IOException {
    Path report = folder.resolve("report.html");
    assertThat(run(HEADER + JOBS, "--replay", "--all", "--report", report.toString())).isZero();

    assertThat(folder.resolve("out.csv")).hasContent("job,start\n1,20\n2,0");
    assertThat(said.toString())
        .containsPattern("Method default +1.0 +10 s +20 s")
        .containsPattern("EASY backfilling +23.5 +8 min +15 min")
        .containsPattern("As recorded +25.5 +8 min +16 min")
        .containsPattern("Up to 1 min +1 +1.0 +46.0")
        .containsPattern("phys +1 +1.0 +46.0")
        .contains("Cut off at the time they asked for: 1.");
    assertThat(report).content().contains("Mean wait, by time of arrival").doesNotContain("<lab>");
  }

  @ParameterizedTest
  @CsvSource({"fcfs, 4, 0, 900", "easy, 4, 0, 900", "Two-Way, 4, 20, 0", "default, 8, 0, 0"})
  void takesAMethodAndAMachine(String method, String processors, int first, int second)
      throws IOException {
    assertThat(run(JOBS, "--replay", "--method", method, "--processors", processors)).isZero();

    assertThat(folder.resolve("out.csv")).hasContent("job,start\n1," + first + "\n2," + second);
  }

  @ParameterizedTest
  @CsvSource({
    "--all, Add --replay",
    "--replay, Add --processors N",
    "--replay --processors 0, --processors must be 1 or more",
    "--replay --processors 2, as wider than the machine: 2.",
    "--replay --method sjf, 'is not one of default, two-way'"
  })
  void explainsWhatIsMissingAndWritesNothing(String options, String message) throws IOException {
    assertThat(run(JOBS, options.split(" "))).isEqualTo(2);

    assertThat(said.toString()).contains(message);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void aLogWithoutJobsIsRefused() throws IOException {
    assertThat(run(HEADER, "--replay")).isEqualTo(2);

    assertThat(said.toString()).contains("it has no jobs");
  }

  private int run(String log, String... options) throws IOException {
    Path jobs = Files.writeString(folder.resolve("jobs.swf"), log);
    Stream<String> command =
        Stream.of("dispatch", jobs.toString(), "--out", folder.resolve("out.csv").toString());
    var out = new PrintWriter(said);
    return Main.run(out, out, Stream.concat(command, Stream.of(options)).toArray(String[]::new));
  }
}
