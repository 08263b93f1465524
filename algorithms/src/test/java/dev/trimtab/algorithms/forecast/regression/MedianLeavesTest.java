package dev.trimtab.algorithms.forecast.regression;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MedianLeavesTest {
  private static final int LEAF = Predictor.LEAF;

  @Test
  void aRareStepDoesNotPullItsLeaf() {
    double[] stumpThenLeaf = {0, 0.5, 6, LEAF, 9, 9, LEAF, 9, 9, LEAF, 9, 12};
    double[][] rows = {{0}, {0}, {0}, {1}, {1}};

    Predictor forest =
        MedianLeaves.of(
            new Predictor(0, new double[0], stumpThenLeaf), rows, new double[] {0, 0, 90, 4, 8});

    assertThat(forest.predict(new double[] {0})).isEqualTo((0 + 4) / 2.0);
    assertThat(forest.predict(new double[] {1})).isEqualTo((6 + 4) / 2.0);
  }
}
