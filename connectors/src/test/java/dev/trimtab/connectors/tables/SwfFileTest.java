package dev.trimtab.connectors.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.JobLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.OptionalInt;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwfFileTest {
  private static final String LOG =
      """
      ; UnixStartTime: 843480031
      ;MaxProcs:  8

        2  50  5  99.2   4  552.21 -1  -1  600 -1  1  7 1  3 -1 -1 -1 -1
        1  10  0  700    2  -1     -1   3  600 -1  0 -1 1 -1 -1 -1 -1 -1
        3  60  0  0      1  -1     -1   1  600 -1  5  7 1 -1 -1 -1 -1 -1
        4  70  0  20    16  -1     -1  16  900 -1  1  7 1 -1 -1 -1 -1 -1
        5  80  9  20     1  -1     -1   1   -1 -1  1  7 1 -1 -1 -1 -1 -1
        5  80  9  12     1  -1     -1   1   -1 -1  2  7 1 -1 -1 -1 -1 -1
        6  -1  0  20     1  -1     -1   1  600 -1  1  7 1 -1 -1 -1 -1 -1
      """;

  @TempDir Path folder;

  @Test
  void readsTheJobsThatRanInTheirOrderAndTellsOfTheRest() throws IOException {
    SwfFile file = SwfFile.open(write(LOG), OptionalInt.empty(), share -> {});

    assertThat(file.log().jobs())
        .containsExactly(
            new Finished(Job.plain("1", 10, 3, 600, "", ""), 600),
            new Finished(Job.plain("2", 50, 4, 600, "7", "3"), 100),
            new Finished(Job.plain("5", 80, 1, 900, "7", ""), 20));
    assertThat(file.log().processors()).hasValue(8);
    assertThat(file.log().zero()).hasValue(Instant.parse("1996-09-23T12:00:31Z"));
    assertThat(file.waits()).containsExactly(0L, 5L, 9L);
    assertThat(file.notes()).hasSize(6).allMatch(note -> note.endsWith(": 1."));
  }

  @Test
  void aGivenMachineReplacesTheHeaders() throws IOException {
    assertThat(SwfFile.open(write(LOG), OptionalInt.of(16), share -> {}).log().jobs()).hasSize(4);
  }

  @Test
  void gzipTabsAByteOrderMarkAndWindowsLinesChangeNothing() throws IOException {
    JobLog plain = SwfFile.read(write(LOG));
    Path zipped = folder.resolve("jobs.swf.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(("\uFEFF" + LOG.replace("\n", "\r\n").replace("  ", "\t")).getBytes(UTF_8));
    }

    assertThat(SwfFile.read(zipped)).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          99.2   | 1:39          | line 4: field 4 (run time) is "1:39". Give a number
          99.2   | NaN           | line 4: field 4 (run time) is "NaN"
          50     | 1717372800000 | line 4: field 2 (submit time) is "1717372800000"
          552.21 | ''            | line 4: a job has 18 fields with blanks between them, but this line has 17
          """)
  void saysWhereAndWhatIsWrong(String good, String bad, String message) throws IOException {
    Path file = write(LOG.replace(good, bad));

    assertThatThrownBy(() -> SwfFile.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("jobs.swf"), text);
  }
}
