package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void theShippedFileHoldsTheDefaultsThatTheAlgorithmsAreTestedWith() {
    assertThat(Settings.load(null))
        .extracting(
            Settings::limits, Settings::rightsizing, Settings::prices, Settings::calibration)
        .containsExactly(
            LimitPolicy.DEFAULT, SizingPolicy.DEFAULT, Prices.NONE, QualityPolicy.DEFAULT);
  }

  @Test
  void aFileChangesOnlyWhatItNames() throws IOException {
    Settings settings =
        load(
            """
            server.port: 9000
            trimtab:
              clusters: [a, b]
              limits:
              rightsizing: {method: krr}
            ---
            trimtab.prices.core-hour: 0.04
            ---
            spring.config.activate.on-profile: demo
            trimtab.limits.max-actions: 1
            """);

    assertThat(settings)
        .isEqualTo(
            new Settings(
                LimitPolicy.DEFAULT,
                SizingPolicy.DEFAULT.withMethod(Method.KRR),
                Settings.load(null).migration(),
                new Prices(0.04, 0, "USD"),
                Settings.load(null).telescopes(),
                QualityPolicy.DEFAULT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2d", "48h", "2880m", "172800s", "PT48H", "P2D"})
  void readsDurationsAsSpringDoes(String text) throws IOException {
    assertThat(load("trimtab.limits.cool-down: " + text).limits().coolDown())
        .isEqualTo(Duration.ofDays(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          trimtab.limits.max-shrnk: 1      | trimtab.limits.max-shrnk is no setting. Use one of
          trimtab.limits.max-shrink: 50    | trimtab.limits: max-shrink must be above 0
          trimtab.limits.max-actions: 1.5  | trimtab.limits.max-actions cannot be "1.5"
          trimtab.limits.cool-down: 12     | Write a duration with its unit
          trimtab.rightsizing.method: best | Use one of krr, paper, trimtab, vpa.
          trimtab.prices.core-hour: 0,04   | Write a plain number
          trimtab.prices: cheap            | trimtab.prices has the wrong form
          trimtb.limits.max-actions: 1     | trimtb. The sections are
          trimtab.limit.max-actions: 1     | trimtab.limit is no setting
          trimtab: [                       | line 1
          some words                       | expected keys
          """)
  void namesTheSettingThatIsWrong(String yaml, String message) {
    assertThatThrownBy(() -> load(yaml))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("own.yml", message);
  }

  private Settings load(String yaml) throws IOException {
    return Settings.load(Files.writeString(folder.resolve("own.yml"), yaml));
  }
}
