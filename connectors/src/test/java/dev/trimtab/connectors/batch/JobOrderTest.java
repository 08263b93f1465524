package dev.trimtab.connectors.batch;

import static dev.trimtab.connectors.simulation.batch.Programs.REPORT;
import static dev.trimtab.connectors.simulation.batch.Programs.TILES;
import static dev.trimtab.connectors.simulation.batch.Programs.TRAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.tables.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobOrderTest {
  private static final JobTemplate ECHO =
      new JobTemplate(
          "echo",
          List.of("echo", "{text}"),
          Map.of("text", new JobTemplate.Parameter(Pattern.compile("(?s).*"), Optional.empty())),
          1,
          64,
          Duration.ofMinutes(1),
          Optional.empty(),
          OptionalDouble.empty(),
          1,
          0,
          false,
          Optional.empty());

  @Test
  void aCommandGetsTheSizeAsAPlainNumberAndTheDefaults() {
    assertThat(submit(new JobOrder(TILES, 1e4, Map.of(), 0), 1).command())
        .containsExactly("render-tiles", "10000", "--layer=streets");
    assertThat(submit(new JobOrder(TILES, 0.5, Map.of("layer", "v1.2_a-b"), 0), 1).command())
        .containsExactly("render-tiles", "0.5", "--layer=v1.2_a-b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-rf", "..", "a..b", ".ssh", "a/b", "a b", "$(id)", "a;b", "a\n"})
  void theUsualPatternTakesOnlyAPlainName(String value) {
    assertThatThrownBy(() -> new JobOrder(TILES, 1, Map.of("layer", value), 0))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("The parameter layer must");
  }

  @Test
  void aValueStaysOneWordAndIsNotFilledInAgain() {
    String text = "{size} $1 \\ 'é'";

    assertThat(submit(new JobOrder(ECHO, 1, Map.of("text", text), 0), 1).command())
        .containsExactly("echo", text);
  }

  @Test
  void noPatternLetsControlCharactersOrLongValuesThrough() {
    assertThatThrownBy(() -> new JobOrder(ECHO, 1, Map.of("text", "a\n#SBATCH"), 0))
        .hasMessageContaining("control character");
    assertThatThrownBy(() -> new JobOrder(ECHO, 1, Map.of("text", "a".repeat(251)), 0))
        .hasMessageContaining("at most 250 characters");
  }

  @Test
  void aRefusalSaysWhatTheTypeTakes() {
    assertThatThrownBy(() -> new JobOrder(REPORT, 1, Map.of(), 0))
        .hasMessage("The type report needs the parameter month.");
    assertThatThrownBy(() -> new JobOrder(REPORT, 1, Map.of("month", "2025-021"), 0))
        .hasMessage("The parameter month must match \\d{4}-\\d{2}, got '2025-021'.");
    assertThatThrownBy(() -> new JobOrder(TILES, 1, Map.of("size", "9"), 0))
        .hasMessage("The type tiles has no parameter size. It takes layer.");
    assertThatThrownBy(() -> new JobOrder(TRAIN, 1, Map.of(), 1))
        .hasMessage("urgency must be 0 for the type train, got 1.");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, 10_001, Double.NaN, Double.POSITIVE_INFINITY})
  void aSizeMustBeWithinTheTemplates(double size) {
    assertThatThrownBy(() -> new JobOrder(TILES, size, Map.of(), 0))
        .hasMessageStartingWith("size must be above 0 and at most 10000 for the type tiles");
  }

  @Test
  void fewerProcessorsGetMoreTime() {
    JobOrder order = new JobOrder(TRAIN, 2, Map.of(), 0);

    // By Amdahl's law, 4 h x (0.1 + 0.9 / 2) / (0.1 + 0.9 / 4).
    assertThat(submit(order, 2).timeLimit()).hasSeconds(24_369);
    assertThat(submit(order, 8).timeLimit()).hasHours(4);
    assertThat(submit(order, 8).command()).endsWith("--threads=8");
    assertThatThrownBy(() -> submit(order, 9)).hasMessageContaining("cannot run on 9");
  }

  private static Submission submit(JobOrder order, int processors) {
    return order.toSubmission("key", processors, Optional.empty());
  }
}
