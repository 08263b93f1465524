package dev.trimtab.algorithms.forecast.regression;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * Makes each leaf of a forest answer the median of its examples. A load that rests and then steps
 * has a few large moves in most leaves, and their mean is a move that never comes.
 */
final class MedianLeaves {
  private MedianLeaves() {}

  static Predictor of(Predictor forest, double[][] rows, double[] targets) {
    double[] nodes = forest.nodes().clone();
    if (nodes.length == 0) {
      return forest;
    }
    Map<Integer, DescriptiveStatistics> byLeaf = new HashMap<>();
    for (int row = 0; row < rows.length; row++) {
      for (int at = 0; at < nodes.length; at = (int) nodes[at + 2]) {
        at = forest.leaf(at, rows[row]);
        byLeaf.computeIfAbsent(at, leaf -> new DescriptiveStatistics()).addValue(targets[row]);
      }
    }
    // Each example reaches one leaf of each tree.
    long trees =
        byLeaf.values().stream().mapToLong(DescriptiveStatistics::getN).sum() / rows.length;
    byLeaf.forEach((leaf, examples) -> nodes[leaf + 1] = examples.getPercentile(50) / trees);
    return new Predictor(forest.constant(), forest.factors(), nodes);
  }
}
