package dev.trimtab.algorithms.forecast.grouping;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Ten minutes of load, as the mean of each half, and the metadata of the work then running. */
record Segment(double early, double late, Map<String, String> metadata) {
  private static final long HALF_SECONDS = 300;

  /** So many at random, each load being as likely as any other. */
  static List<Segment> draw(List<Load> past, long count, long seed) {
    List<Load> loads = past.stream().filter(load -> load.values().size() > 1).toList();
    SplittableRandom random = new SplittableRandom(seed);
    return Stream.generate(() -> loads.get(random.nextInt(loads.size())))
        .limit(loads.isEmpty() ? 0 : count)
        .map(load -> startingAt(load, random.nextInt(load.values().size() - 1)))
        .toList();
  }

  /** Where samples are sparse, each half still takes one. */
  static Segment startingAt(Load load, int index) {
    Series rest = load.values().since(load.values().time(index));
    long middle = Math.min(rest.time(0) + HALF_SECONDS, rest.lastTime());
    Series later = rest.since(middle);
    return new Segment(
        StatUtils.mean(rest.before(middle).values()),
        StatUtils.mean(later.before(later.time(0) + HALF_SECONDS).values()),
        load.metadataAt(index));
  }

  double[] point() {
    return new double[] {Level.of(early), Level.of(late)};
  }
}
