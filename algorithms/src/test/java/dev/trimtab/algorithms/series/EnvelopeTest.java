package dev.trimtab.algorithms.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
  @Test
  void eachSourceIsSummarisedBeforeTheHighestIsTaken() {
    long[] times = {150, 300, 450, 600};
    List<Series> sources =
        List.of(
            Series.of(times, new double[] {0, 8, 1, 1}),
            Series.of(times, new double[] {3, 3, 2, 4}));

    assertThat(Envelope.of(sources, Envelope.Summary.MEAN).series().values()).containsExactly(4, 3);
    assertThat(Envelope.of(sources, Envelope.Summary.PEAK).series().values()).containsExactly(8, 4);
  }

  @Test
  void hourlySourcesThatAreOutOfStepShareTheirSlots() {
    Series heavy = Series.of(new long[] {0, 3600}, new double[] {9, 8});
    Series light = Series.of(new long[] {1800, 5400}, new double[] {1, 1});

    assertThat(Envelope.of(List.of(heavy, light), Envelope.Summary.MEAN).series().values())
        .containsExactly(9, 8);
  }

  @Test
  void aGapCoversNothingAndIsMadeUpFor() {
    Series series = Series.of(new long[] {0, 300, 600, 90_000}, new double[] {1, 2, 3, 4});
    Envelope envelope = Envelope.of(List.of(series), Envelope.Summary.PEAK);

    assertThat(envelope.coverage()).hasMinutes(20);
    assertThat(envelope.latest(Duration.ofMinutes(10)).values()).containsExactly(3, 4);
    assertThat(envelope.withoutLatest(Duration.ofMinutes(10)).series().values())
        .containsExactly(1, 2);
  }
}
