package dev.trimtab.connectors.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestsFileTest {
  private static final String HEADER = "series,cpu_request_cores,memory_request_bytes\n";

  @TempDir Path folder;

  @Test
  void roundsUpAsKubernetesDoesAndLeavesEmptyRequestsUnset() throws IOException {
    assertThat(read(HEADER + "a,2.007,1.5Gi\nb,0.0001,0.5\nc,<none>,\na,2007m,1536Mi"))
        .isEqualTo(
            Map.of(
                "a", new Resources(2007, 1_610_612_736),
                "b", new Resources(1, 1),
                "c", Resources.NONE));
  }

  @Test
  void prefersRequestColumnsToUsageBesideThem() throws IOException {
    assertThat(read("cpu_cores,memory_bytes," + HEADER + "9,9,a,1,2"))
        .isEqualTo(Map.of("a", new Resources(1000, 2)));
  }

  @Test
  void refusesTwoRequestsForOneSeries() {
    assertThatThrownBy(() -> read(HEADER + "a,1,1Gi\na,2,1Gi"))
        .hasMessageContainingAll("line 3", "another request");
  }

  @Test
  void readsWrittenAdviceBackThoughFormulasWereDisarmed() throws IOException {
    List<String> names = List.of("=1+1", "'=1", "'plain", "@a", "-a", "a,\"b\"\nc");
    var csv = new StringWriter();
    new TableWriter<String>()
        .text("series", name -> name)
        .number("cpu_cores", name -> new BigDecimal("0.250"))
        .number("memory_bytes", name -> new BigDecimal("1e9"))
        .writeCsv(names, csv);

    assertThat(csv.toString()).contains("\n'=1+1,0.25,1000000000\n", "\n'@a,", "\n'-a,");
    assertThat(read(csv.toString())).containsOnlyKeys(names);
  }

  private Map<String, Resources> read(String text) throws IOException {
    return RequestsFile.read(Files.writeString(folder.resolve("requests.csv"), text));
  }
}
