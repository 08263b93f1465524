package dev.trimtab.algorithms.forecast.blend;

import static dev.trimtab.algorithms.forecast.Signals.load;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.features.Past;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  /** A saw that climbs from 0 to 11 every hour, seen at 4. */
  private final Load saw = load(values(12 * 200 + 5, i -> i % 12));

  private final Past past = new Past(saw.values(), Evidence.SPAN);
  private final Evidence evidence = new Evidence(past, saw);

  /**
   * Stored weights fit this layout. Another needs a new name among the weights, beside this one.
   */
  @Test
  void keepsTheLayoutThatStoredModelsExpect() {
    assertThat(evidence.candidates()).hasSize(70);
    assertThat(evidence.inputs()).hasSize(95);
    assertThat(unscaled(1, 13))
        .containsExactly(new double[] {3, 2, 1, 0, 11, 10, 9, 8, 7, 6, 5, 4}, within(1e-3));
  }

  @Test
  void everySeasonAndEveryAnalogueKnowsHowASawGoesOn() {
    for (int season = 22; season < 58; season += 9) {
      assertThat(unscaled(season, season + 9))
          .containsExactly(new double[] {4, 5, 5, 5, 5, 6, 6, 6, 6}, within(1e-3));
    }
    assertThat(unscaled(58, 66))
        .containsExactly(new double[] {5, 5, 5, 5, 6, 6, 6, 6}, within(1e-3));
  }

  private double[] unscaled(int from, int to) {
    return IntStream.range(from, to)
        .mapToDouble(i -> past.unscaled(evidence.candidates()[i]))
        .toArray();
  }
}
