package dev.trimtab.algorithms.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class SeriesTest {
  private final Series series = Series.of(new long[] {0, 60, 120, 900}, new double[] {4, 1, 3, 2});

  @Test
  void viewsSplitAtATimeWithoutOverlap() {
    assertThat(series.before(120).values()).containsExactly(4, 1);
    assertThat(series.since(120).values()).containsExactly(3, 2);
    assertThat(series.before(120).since(120).isEmpty()).isTrue();
  }

  @Test
  void statisticsSeeOnlyTheView() {
    assertThat(series.quantile(0.5)).isEqualTo(2.5);
    assertThat(series.since(60).quantile(0.75)).isEqualTo(2.5);
    assertThat(series.since(60).peak()).isEqualTo(3);
  }

  @Test
  void aGapDoesNotChangeThePeriod() {
    assertThat(series.period()).hasValue(60);
    assertThat(series.last(1).period()).isEmpty();
  }

  @Test
  void timesMustRise() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Series.of(new long[] {5, 5}, new double[] {1, 2}));
  }
}
