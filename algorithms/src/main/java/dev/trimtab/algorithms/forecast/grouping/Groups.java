package dev.trimtab.algorithms.forecast.grouping;

import dev.trimtab.algorithms.forecast.Weights;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How many segments of each group carry each tag, and the paper's two scores of these counts. A run
 * is the segments of one group that share a tag, if they are more than 5% of all segments.
 */
final class Groups {
  private static final double RUN_SHARE = 0.05;

  private final double[] sizes;
  private final double segments;
  private final SortedMap<Tag, double[]> counts;

  /** For each key and group, the segments in runs once one more segment has joined. */
  private final Map<String, double[]> inRuns = new HashMap<>();

  private final double[] inRunsOfAllKeys;

  private Groups(double[] sizes, SortedMap<Tag, double[]> counts) {
    this.sizes = sizes;
    this.segments = Arrays.stream(sizes).sum();
    this.counts = counts;
    this.inRunsOfAllKeys = new double[sizes.length];
    counts.forEach(
        (tag, byGroup) -> {
          double[] ofKey = inRuns.computeIfAbsent(tag.key(), key -> new double[sizes.length]);
          for (int group = 0; group < sizes.length; group++) {
            double run = run(byGroup[group], segments + 1);
            ofKey[group] += run;
            inRunsOfAllKeys[group] += run;
          }
        });
  }

  static Groups count(List<Segment> segments, int[] groupOfSegment, int groups) {
    double[] sizes = new double[groups];
    SortedMap<Tag, double[]> counts = new TreeMap<>(Tag.ORDER);
    for (int i = 0; i < segments.size(); i++) {
      sizes[groupOfSegment[i]]++;
      for (Tag tag : Tag.of(segments.get(i).metadata())) {
        counts.computeIfAbsent(tag, unused -> new double[groups])[groupOfSegment[i]]++;
      }
    }
    return new Groups(sizes, counts);
  }

  static Groups restore(Weights weights) {
    double[] sizes = weights.array("sizes");
    double[] flat = weights.array("counts");
    SortedMap<Tag, double[]> counts = new TreeMap<>(Tag.ORDER);
    for (Tag tag : Tag.restore(weights)) {
      int from = counts.size() * sizes.length;
      counts.put(tag, Arrays.copyOfRange(flat, from, from + sizes.length));
    }
    return new Groups(sizes, counts);
  }

  Weights weights() {
    return Tag.weights(counts.keySet())
        .with("sizes", sizes)
        .with("counts", counts.values().stream().flatMapToDouble(Arrays::stream).toArray());
  }

  int size() {
    return sizes.length;
  }

  /** M_k (eq. 9): the share of segments in runs, summed over the keys. */
  double agreement() {
    return counts.values().stream()
            .flatMapToDouble(Arrays::stream)
            .map(count -> run(count, segments))
            .sum()
        / Math.max(1, segments);
  }

  /** The group with the highest {@link #fit}; none if no tag speaks for any. */
  OptionalInt place(List<Tag> tags) {
    double[] fits = IntStream.range(0, size()).mapToDouble(group -> fit(group, tags)).toArray();
    return IntStream.range(0, size())
        .filter(group -> fits[group] > 0)
        .reduce((best, group) -> fits[group] > fits[best] ? group : best);
  }

  /**
   * C_k (eq. 10): the group's segments that share each tag, weighted by how much of the group's
   * runs that key would make up with the new work in it.
   */
  double fit(int group, List<Tag> tags) {
    double allRuns = inRunsOfAllKeys[group];
    for (Tag tag : tags) {
      allRuns += growth(group, tag);
    }
    double fit = 0;
    for (Tag tag : tags) {
      if (speaksFor(group, tag)) {
        double runs =
            inRuns.getOrDefault(tag.key(), new double[size()])[group] + growth(group, tag);
        double weight = 1 + (allRuns == 0 ? 0 : runs / allRuns);
        fit += count(group, tag) * weight * weight;
      }
    }
    return fit;
  }

  /** The paper leaves T_i's threshold open. Here it is the tag's share of all segments. */
  private boolean speaksFor(int group, Tag tag) {
    double[] byGroup = counts.get(tag);
    return byGroup != null
        && byGroup[group] * segments > Arrays.stream(byGroup).sum() * sizes[group];
  }

  private double growth(int group, Tag tag) {
    double count = count(group, tag);
    return run(count + 1, segments + 1) - run(count, segments + 1);
  }

  private double count(int group, Tag tag) {
    double[] byGroup = counts.get(tag);
    return byGroup == null ? 0 : byGroup[group];
  }

  private static double run(double count, double segments) {
    return count > RUN_SHARE * segments ? count : 0;
  }
}
