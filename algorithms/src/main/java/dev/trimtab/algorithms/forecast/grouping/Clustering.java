package dev.trimtab.algorithms.forecast.grouping;

import java.util.Arrays;
import java.util.List;
import smile.clustering.KMeans;
import smile.math.MathEx;

/** Clusters segments by k-means, with the k whose clusters agree best with the metadata. */
final class Clustering {
  private static final int FEWEST_GROUPS = 3;
  private static final int MOST_GROUPS = 20;

  private Clustering() {}

  /** Of equal scores the smallest k wins. Segments too alike to split stay one group. */
  static Groups of(List<Segment> segments, long seed) {
    double[][] points = segments.stream().map(Segment::point).toArray(double[][]::new);
    long distinct = Arrays.stream(points).map(p -> List.of(p[0], p[1])).distinct().count();
    if (distinct < 2) {
      return Groups.count(segments, new int[points.length], 1);
    }
    Groups best = cluster(segments, points, (int) Math.min(FEWEST_GROUPS, distinct), seed);
    for (int k = FEWEST_GROUPS + 1; k <= Math.min(MOST_GROUPS, distinct); k++) {
      Groups groups = cluster(segments, points, k, seed);
      if (groups.agreement() > best.agreement()) {
        best = groups;
      }
    }
    return best;
  }

  /** Smile keeps a generator for each thread, so work on other threads cannot disturb this. */
  private static Groups cluster(List<Segment> segments, double[][] points, int k, long seed) {
    MathEx.setSeed(seed);
    return Groups.count(segments, KMeans.fit(points, k).y, k);
  }
}
