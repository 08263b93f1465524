package dev.trimtab.algorithms.forecast.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.forecast.regression.Regression.Kind;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FittingTest {
  private final Random random = new Random(1);

  /** The second feature is constant, which Smile refuses. */
  private final double[][] rows =
      Stream.generate(
              () ->
                  new double[] {
                    random.nextGaussian(), 4, random.nextGaussian(), random.nextDouble()
                  })
          .limit(300)
          .toArray(double[][]::new);

  private final Fitting fitting =
      new Fitting(
          rows, Arrays.stream(rows).mapToDouble(row -> 1 + 2 * row[0] - 3 * row[2]).toArray());

  @ParameterizedTest
  @EnumSource
  void plainJavaAgreesWithASecondFitInSmile(Kind kind) {
    Predictor plain = Predictor.restore(fitting.fit(kind, 0).weights());

    assertThat(Arrays.stream(rows).mapToDouble(plain::predict).toArray())
        .containsExactly(
            fitting.inSmile(kind, fitting.table(), 0).predict(fitting.table()), within(1e-9));
  }

  @Test
  void leastSquaresFindsTheLine() {
    Predictor line = fitting.fit(Kind.LINEAR, 1);

    assertThat(line.factors()).containsExactly(new double[] {2, 0, -3, 0}, within(1e-9));
    assertThat(line.constant()).isCloseTo(1, within(1e-9));
  }
}
