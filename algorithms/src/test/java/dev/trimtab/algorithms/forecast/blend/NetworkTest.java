package dev.trimtab.algorithms.forecast.blend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NetworkTest {
  @Test
  void backPropagationAgreesWithFiniteDifferences() {
    var random = new SplittableRandom(1);
    Network network = Network.untrained(random, 5, 6, 5, 1);
    float[][] rows = network.rows();
    Arrays.stream(rows).skip(5 + 6).forEach(row -> row[0] = (float) random.nextDouble(-1, 1));
    float[] inputs = {1, -2, 0.5f, 3, -1};

    float[][] gradient =
        network.gradient(new float[][][] {network.activations(inputs)}, new float[][] {{1}});

    float before = network.outputs(inputs)[0];
    assertThat(before).isNotZero();
    for (int row = 0; row < rows.length; row++) {
      for (int i = 0; i < rows[row].length; i++) {
        float weight = rows[row][i];
        rows[row][i] += 1e-3f;
        assertThat((network.outputs(inputs)[0] - before) / 1e-3f)
            .isCloseTo(gradient[row][i], within(2e-3f));
        rows[row][i] = weight;
      }
    }
  }
}
