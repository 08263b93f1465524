package dev.trimtab.connectors.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.placement.check.Breach;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoadefFilesTest {
  /** Two resources, three machines, two services and three processes. */
  private static final String MODEL =
      """
      2  1 10  0 1
      3
      0 0  10 20  4 20  0 3 5
      0 1  10 20  8 20  3 0 7
      1 1  10 20  8 2   5 7 0
      2  2 0  1 1 0
      3  0 3 4 11  0 2 6 13  1 4 5 17
      1  0 1 2 100
      2 1000 20
      """;

  @TempDir Path folder;

  @Test
  void hasTheChallengesCosts() throws IOException {
    Problem problem = read(MODEL, "0 1 0\r\n");

    // Load: 10 x (7 - 4). Balance: 100 x (2 x 8 - 14), on the second machine.
    assertThat(Costs.total(problem, new int[] {0, 1, 0})).isEqualTo(30 + 200);
    // No load and no balance cost; the moves cost 2 x 17, 1000 x 1 and 20 x 3.
    assertThat(Costs.total(problem, new int[] {0, 1, 1})).isEqualTo(34 + 1000 + 60);
  }

  @Test
  void hasTheChallengesRules() throws IOException {
    var cluster = read(MODEL, "0 1 0").cluster();

    assertThat(Checker.atOnce(cluster, new int[] {0, 1, 1})).isEmpty();
    assertThat(Checker.atOnce(cluster, new int[] {1, 1, 0}))
        .extracting(Breach::rule)
        .contains("conflict");
    assertThat(Checker.atOnce(cluster, new int[] {2, 1, 0}))
        .extracting(Breach::rule)
        .containsOnly("spread");
    assertThat(Checker.atOnce(cluster, new int[] {0, 1, 2}))
        .extracting(Breach::rule)
        .containsOnly("co-location");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 1000 20 | 2 1000 | 0 1 0 | model.txt, line 9: the file ends where the weight of machine
          2 1000 20 | 2 1000 20 1 | 0 1 0 | line 9: the model goes on
          4 20 | 4.5 20 | 0 1 0 | line 3: a machine's safety capacity must be a whole number
          4 20 | -4 20 | 0 1 0 | line 3: a machine's safety capacity must be a whole number
          1 4 5 17 | 2 4 5 17 | 0 1 0 | line 7: a process's service must be a whole number from 0 to 1
          2  1 10 | 99999999999999999999 1 10 | 0 1 0 | line 1: the number of resources
          2 1000 | 2 1000 | 0 1 3 | assignment.txt, line 1: a process's machine must be
          2 1000 | 2 1000 | 0 1 | assignment.txt, line 1: the file ends
          2 1000 | 2 1000 | 0 1 0 0 | after the model's 3 processes
          """)
  void namesTheFileTheLineAndTheFault(
      String right, String wrong, String assignment, String message) {
    assertThatThrownBy(() -> read(MODEL.replace(right, wrong), assignment))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private Problem read(String model, String assignment) throws IOException {
    return RoadefFiles.read(
        Files.writeString(folder.resolve("model.txt"), model),
        Files.writeString(folder.resolve("assignment.txt"), assignment));
  }
}
