package dev.trimtab.algorithms.forecast.emd;

import static dev.trimtab.algorithms.forecast.Signals.sine;
import static dev.trimtab.algorithms.forecast.Signals.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmdTest {
  @Test
  void separatesTwoTonesAndATrend() {
    double[][] parts = Emd.decompose(values(480, i -> sine(i, 8) + 2 * sine(i, 60) + i / 100.0), 2);

    for (int i = 120; i < 360; i++) {
      assertThat(parts[0][i]).isCloseTo(sine(i, 8), within(0.05));
      assertThat(parts[1][i]).isCloseTo(2 * sine(i, 60), within(0.1));
      assertThat(parts[2][i]).isCloseTo(i / 100.0, within(0.1));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {53, 54, 55, 56, 57, 58, 59, 60})
  void isRightToTheVeryEndWhereverAToneIsCut(int length) {
    double[][] parts = Emd.decompose(values(length, i -> sine(i, 8) + i / 10.0), 1);

    assertThat(parts[0]).containsExactly(values(length, i -> sine(i, 8)), within(0.05));
  }

  @Test
  void followsASwingThatGrows() {
    double[] swing = values(120, i -> (1 + i / 60.0) * sine(i, 12));

    assertThat(Emd.decompose(values(120, i -> 5 + swing[i]), 1)[0])
        .containsExactly(swing, within(0.1));
  }

  @Test
  void findsASquareWaveByItsPlateaus() {
    double[][] parts = Emd.decompose(values(60, i -> i / 5 % 2 == 0 ? 1 : 3), 1);

    assertThat(parts[1]).containsExactly(values(60, i -> 2), within(1e-9));
  }

  @Test
  void aSignalThatOnlyRisesIsAllResidual() {
    double[] rising = {1, 2, 2, 4, 8};

    assertThat(Emd.decompose(rising, 1)).isDeepEqualTo(new double[][] {new double[5], rising});
  }

  @Property(seed = "1", tries = 200)
  void modesAndResidualGiveTheInputBack(
      @ForAll @Size(min = 1, max = 80) List<@DoubleRange(max = 1000) Double> numbers) {
    double[] signal = values(numbers.size(), numbers::get);
    double[] sum = Arrays.stream(Emd.decompose(signal, 4)).reduce(MathArrays::ebeAdd).orElseThrow();

    assertThat(sum).containsExactly(signal, within(1e-6));
  }
}
