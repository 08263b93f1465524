package dev.trimtab.algorithms.forecast.grouping;

import static dev.trimtab.algorithms.forecast.Signals.series;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GroupedEmdLstmTest {
  private static final Budget SMALL = new Budget(4, 1);

  /** Both kinds start at 1. Then one rises and the other falls. */
  private static final List<Load> PAST =
      List.of(repeating("calibrate", 1, 8, 9, 10), repeating("flag", 1, 0.2, 0.1, 0.3));

  private static final Forecaster TRAINED = Model.GROUPED_EMD_LSTM.train(PAST, SMALL);

  @Test
  void newWorkGetsItsGroupsForecastFromItsFirstSample() {
    assertThat(TRAINED.forecast(work("calibrate", 1), 2))
        .containsExactly(new double[] {8, 9}, within(1e-9));
    assertThat(TRAINED.forecast(work("flag", 1), 2))
        .containsExactly(new double[] {0.2, 0.1}, within(1e-9));
  }

  @Test
  void theGroupsForecastIsScaledToTheNewWork() {
    assertThat(TRAINED.forecast(work("calibrate", 1.5, 12), 2))
        .containsExactly(new double[] {13.5, 15}, within(0.01));
  }

  @Test
  void withoutMetadataItsOwnSamplesFindItsLikes() {
    assertThat(TRAINED.forecast(Load.of(series(1, 0.2)), 2))
        .containsExactly(new double[] {0.1, 0.3}, within(1e-9));
  }

  @Test
  void theGroupStillCountsOnceTheNetworksTakeOver() {
    Load grown = PAST.get(0);

    assertThat(TRAINED.forecast(grown, 2))
        .isNotEqualTo(TRAINED.forecast(new Load(grown.values(), PAST.get(1).metadata()), 2));
  }

  @Test
  void restoresExactlyWithItsGroups() {
    Forecaster restored = Model.GROUPED_EMD_LSTM.restore(TRAINED.weights());

    assertThat(restored.weights()).usingRecursiveComparison().isEqualTo(TRAINED.weights());
    for (Load load : List.of(work("flag", 1), work("other", 3, 4), PAST.get(0), PAST.get(1))) {
      assertThat(restored.forecast(load, 5)).isEqualTo(TRAINED.forecast(load, 5));
    }
  }

  @Test
  void whatItKeepsDoesNotGrowWithTheNumberOfSeries() {
    Forecaster many = Model.GROUPED_EMD_LSTM.train(Collections.nCopies(50_000, PAST.get(0)), SMALL);

    assertThat(many.weights().arrays().values().stream().mapToInt(array -> array.length).sum())
        .isLessThan(30_000);
  }

  private static Load repeating(String image, double... cycle) {
    return work(image, values(400, i -> cycle[i % cycle.length]));
  }

  private static Load work(String image, double... values) {
    return new Load(series(values), Map.of("image", image));
  }
}
