package dev.trimtab.connectors.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "series,image,OBJECT/a,cal:2,\"W3, core\"/b,web:1,",
        "\uFEFFExported today\r/\r/"
            + "Series; image ;OBJECT;\r/"
            + "b;web:1;;\r/"
            + "a ; cal:2;W3, core;\r/",
        ",OBJECT,container,image/0,\"W3, core\",a,cal:2/1,,b,web:1/2,,b,web:1"
      })
  void everyOtherColumnIsAKey(String lines) throws IOException {
    assertThat(read(lines))
        .isEqualTo(
            Map.of(
                "a", Map.of("image", "cal:2", "OBJECT", "W3, core"),
                "b", Map.of("image", "web:1")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          series,app/a,x/a,y | an earlier row gives this series other metadata
          series,app/,x      | series is empty
          series,app         | no rows
          series/a           | no key beside series
          series,app,app     | app twice
          a,x/b,y            | found no header
          """)
  void namesWhatIsWrong(String lines, String problem) {
    assertThatThrownBy(() -> read(lines))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(problem);
  }

  /** A slash ends a line. */
  private Map<String, Map<String, String>> read(String lines) throws IOException {
    return MetadataFile.read(
        Files.writeString(folder.resolve("metadata.csv"), lines.replace('/', '\n')));
  }
}
