package dev.trimtab.algorithms.forecast.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClusteringTest {
  @Test
  void aSegmentIsTheMeansOfTwoFiveMinuteHalves() {
    long[] times = {0, 150, 300, 450, 600, 750, 9000};
    Load load = Load.of(Series.of(times, new double[] {9, 1, 3, 5, 7, 8, 2}));

    assertThat(Segment.startingAt(load, 1)).isEqualTo(new Segment(2, 6, Map.of()));
    assertThat(Segment.startingAt(load, 5)).isEqualTo(new Segment(8, 2, Map.of()));
  }

  @Test
  void findsThreeKindsOfWorkAndPlacesEachByItsImage() {
    Random noise = new Random(1);
    List<Segment> segments =
        IntStream.range(0, 300)
            .mapToObj(i -> segment(Math.pow(10, i % 3) * (1 + noise.nextDouble() / 10), i % 3))
            .toList();

    Groups groups = Clustering.of(segments, 1);

    assertThat(groups.size()).isEqualTo(3);
    assertThat(groups.agreement()).isEqualTo(1);
    assertThat(segments.subList(0, 3))
        .map(segment -> groups.place(Tag.of(segment.metadata())).orElseThrow())
        .containsExactlyInAnyOrder(0, 1, 2);
  }

  /** Thirds of an even spread cut two of the 16 images into pieces of under 5%. */
  @Test
  void takesMoreGroupsWhereThreeWouldCutRuns() {
    Groups groups = Clustering.of(evenSpread(), 1);

    assertThat(groups.size()).isGreaterThan(3);
    assertThat(groups.agreement()).isGreaterThan(14 / 16.0);
  }

  @Test
  void theSeedAloneDecidesEvenBesideOtherThreads() {
    double[] alone = sizes(1);

    List<double[]> together =
        IntStream.range(0, 8).parallel().mapToObj(i -> sizes(1 + i % 2)).toList();

    for (int i = 0; i < together.size(); i += 2) {
      assertThat(together.get(i)).isEqualTo(alone).isNotEqualTo(together.get(i + 1));
    }
  }

  private static double[] sizes(long seed) {
    return Clustering.of(evenSpread(), seed).weights().array("sizes");
  }

  private static List<Segment> evenSpread() {
    return IntStream.range(0, 480).mapToObj(i -> segment(Math.exp(i / 30.0), i / 30)).toList();
  }

  private static Segment segment(double load, int image) {
    return new Segment(load, load, Map.of("image", "worker:" + image));
  }
}
