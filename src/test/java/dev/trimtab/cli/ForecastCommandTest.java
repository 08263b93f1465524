package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastCommandTest {
  private static final String HEADER = "series,timestamp,column,step,forecast,upper_95";

  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  @BeforeEach
  void writeTrace() throws IOException {
    write(
        """
        host,timestamp,watts,load
        </script>,2024-03-04T00:00:00Z,7,
        a,2024-03-04T00:00:00Z,100,0.5
        a,2024-03-04T00:10:00Z,110,0.5
        a,2024-03-04T00:20:00Z,130,0.5
        """);
  }

  @Test
  void forecastsEveryColumnFromItsLastSample() throws IOException {
    assertThat(run("--steps 1 --out ./out.csv --report ./report.html")).isZero();

    assertThat(written())
        .containsExactly(
            HEADER,
            "</script>,2024-03-04T00:10:00Z,watts,1,7,7",
            "a,2024-03-04T00:30:00Z,watts,1,130,150",
            "a,2024-03-04T00:30:00Z,load,1,0.5,0.5");
    assertThat(said.toString())
        .containsPattern("a watts +130 +130 +150")
        .contains(
            "</script> load: It has no value.",
            "with auto",
            "watts gave the model nothing to learn");
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("\\u003c/script> watts")
        .doesNotContain("</script> watts");
  }

  @Test
  void aReplayForecastsFromEverySampleSinceItsTime() throws IOException {
    assertThat(run("--model last --replay --from 2024-03-04T00:10:00Z --out ./out.csv")).isZero();

    assertThat(written())
        .hasSize(9)
        .startsWith(
            HEADER,
            "a,2024-03-04T00:20:00Z,watts,1,110,120",
            "a,2024-03-04T00:30:00Z,watts,2,110,120",
            "a,2024-03-04T00:30:00Z,watts,1,130,150",
            "a,2024-03-04T00:40:00Z,watts,2,130,160");
    assertThat(said.toString())
        .containsPattern("watts +1 +1.000")
        .contains("Its samples end before");
  }

  @Test
  void aLoneSampleIsSkippedAloudAndTheHeaderIsStillWritten() throws IOException {
    write("host,timestamp,watts\na,0,1");

    assertThat(run("--out ./out.csv --report ./report.html")).isZero();

    assertThat(written()).containsExactly(HEADER);
    assertThat(said.toString()).contains("the period is not known");
  }

  @Test
  void largeAmountsAreShortForPeopleAndExactInTheFile() throws IOException {
    write("series,timestamp,memory_bytes\na,0,1323456789\na,60,1323456789");

    assertThat(run("--out ./out.csv")).isZero();

    assertThat(said.toString()).containsPattern("a +1.323G");
    assertThat(written()).last().asString().endsWith(",2,1323456789,1323456789");
  }

  @ParameterizedTest
  @CsvSource({
    "--steps 0, from 1 to 288",
    "--from 2024-03-04, Add --replay",
    "--replay --from soon, --from \"soon\"",
    "--replay --from 2025-01-01, Give an earlier --from",
    "--metadata ./labels.csv, names no series of the trace",
    "--model best, emd-lstm"
  })
  void badInputIsExplainedAndNothingIsWritten(String options, String message) throws IOException {
    Files.writeString(folder.resolve("labels.csv"), "series,image\nb,web");

    assertThat(run(options + " --out ./out.csv")).isEqualTo(2);

    assertThat(said.toString()).contains(message);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  private int run(String options) {
    String[] words =
        Stream.of(("forecast ./trace.csv " + options).split(" "))
            .map(word -> word.startsWith("./") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(said), new PrintWriter(said), words);
  }

  private void write(String trace) throws IOException {
    Files.writeString(folder.resolve("trace.csv"), trace);
  }

  private List<String> written() throws IOException {
    return Files.readAllLines(folder.resolve("out.csv"));
  }
}
