package dev.trimtab.algorithms.placement.terms;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CensusTest {
  @ParameterizedTest
  @ValueSource(ints = {3, 100_000})
  void countsAlikeWhateverItsSize(int size) {
    Census census = new Census(size, size);
    int last = size - 1;

    assertThat(census.step(last, 1, 1)).isZero();
    assertThat(census.step(last, 1, 1)).isOne();
    assertThat(census.step(1, last, 1)).isZero();
    assertThat(census.step(1, last, -1)).isZero();

    assertThat(census.count(last, 1)).isEqualTo(2);
    assertThat(census.count(1, last)).isZero();
  }
}
