package dev.trimtab.connectors.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.series.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A slash with blanks around it stands for a line break. */
class TraceFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host,timestamp,watts / a,0,160.5 / a,60,1250",
        "\uFEFFPower by rack, March /  / Rack;When;watts; / a;0;160,5; / a;60;1.250;",
        ",time,watts,host / 0,60,1250,a / 1,0,160.5,a",
        "server\tdate\twatts\tzone / a\t1970-01-01 00:00\t160.500\teast / a\t60\t1,250\teast",
        "host,timestamp,watts / a,0,160.5 / host,timestamp,watts / a,30,n/a / a,60,1.25k"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String text) throws IOException {
    TraceFile trace = read(text);

    assertThat(trace.columns()).containsExactly("watts");
    assertThat(trace.series()).containsOnlyKeys("a");
    Series watts = trace.series().values().iterator().next().get(0);
    assertThat(watts.times()).containsExactly(0L, 60L);
    assertThat(watts.values()).containsExactly(160.5, 1250);
  }

  @Test
  void headingsGiveUnitsAndTextIsLeftOut() throws IOException {
    TraceFile trace = read("series,time,zone,CPU (cores),memory_bytes / a,0,east,250m,1.024");

    assertThat(trace.leftOut()).containsExactly("zone");
    assertThat(trace.series().values().iterator().next())
        .map(Series::peak)
        .containsExactly(0.25, 1024.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,0,1 / a,60,2                            | found no header
          timestamp,watts,load / 0,1,2              | line 1: no column names the series
          host,time,zone / a,0,east                 | line 1: no column holds amounts
          host,time,watts                           | a header but no rows
          host,time,watts / a,0,lots / a,60,2       | line 2: watts "lots" is not an amount
          host,time,watts / a,0,1 / a,60,-2         | line 3: watts "-2" is negative
          host,time,watts / a,0,980 / a,60,"1,250"  | line 3: watts "1,250" is ambiguous
          host,time,watts,Watts / a,0,1,2           | twice
          """)
  void saysWhatIsWrong(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private TraceFile read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("trace.csv"), text.replace(" / ", "\r\n"));
    return TraceFile.read(file, share -> {});
  }
}
