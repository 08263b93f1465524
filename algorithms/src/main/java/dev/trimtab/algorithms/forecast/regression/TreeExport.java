package dev.trimtab.algorithms.forecast.regression;

import java.lang.reflect.Field;
import java.util.Arrays;
import smile.base.cart.Node;
import smile.base.cart.OrdinalNode;
import smile.base.cart.RegressionNode;
import smile.regression.RegressionTree;

/** Writes Smile's trees as the nodes of a {@link Predictor}. */
final class TreeExport {
  private final double weight;
  private final int[] features;
  private final double[] nodes;
  private int filled;

  private TreeExport(int size, double weight, int[] features) {
    this.weight = weight;
    this.features = features;
    nodes = new double[size];
  }

  /** The features say which of a predictor's features each of Smile's columns is. */
  static double[] nodes(RegressionTree[] trees, double weight, int[] features) {
    var export =
        new TreeExport(Arrays.stream(trees).mapToInt(TreeExport::size).sum(), weight, features);
    for (RegressionTree tree : trees) {
      export.add(tree.root(), export.filled + size(tree));
    }
    return export.nodes;
  }

  private void add(Node node, int nextTree) {
    int at = filled;
    filled += Predictor.NODE_SIZE;
    if (node instanceof OrdinalNode split) {
      nodes[at] = features[split.feature()];
      nodes[at + 1] = threshold(split);
      add(split.trueChild(), nextTree);
      nodes[at + 2] = filled;
      add(split.falseChild(), nextTree);
    } else {
      nodes[at] = Predictor.LEAF;
      nodes[at + 1] = weight * ((RegressionNode) node).output();
      nodes[at + 2] = nextTree;
    }
  }

  private static int size(RegressionTree tree) {
    return Predictor.NODE_SIZE * (2 * tree.root().leaves() - 1);
  }

  /** Smile has no accessor for it, and rounds it in its text forms. */
  private static double threshold(OrdinalNode split) {
    try {
      Field value = OrdinalNode.class.getDeclaredField("value");
      value.setAccessible(true);
      return value.getDouble(split);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of Smile keeps a split's threshold elsewhere", e);
    }
  }
}
