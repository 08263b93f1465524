package dev.trimtab.algorithms.forecast.regression;

import dev.trimtab.algorithms.forecast.Weights;

/**
 * Any of the fitted models in plain Java: a constant, plus a factor for each feature, plus a leaf
 * of each tree.
 *
 * @param nodes the trees, one after another, three numbers to a node. A split has its feature, its
 *     threshold and the place of its upper branch, and its lower branch follows it. A leaf has
 *     {@link #LEAF}, its value and the place of the next tree.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Predictor(double constant, double[] factors, double[] nodes) {
  static final int LEAF = -1;
  static final int NODE_SIZE = 3;

  static Predictor restore(Weights weights) {
    return new Predictor(
        weights.array("constant")[0], weights.array("factors"), weights.array("nodes"));
  }

  Weights weights() {
    return Weights.NONE.with("constant", constant).with("factors", factors).with("nodes", nodes);
  }

  double predict(double[] features) {
    double sum = constant;
    for (int i = 0; i < factors.length; i++) {
      sum += factors[i] * features[i];
    }
    for (int at = 0; at < nodes.length; at = (int) nodes[at + 2]) {
      at = leaf(at, features);
      sum += nodes[at + 1];
    }
    return sum;
  }

  /** The place of the leaf that the features reach, in the tree that starts at the root. */
  int leaf(int root, double[] features) {
    int at = root;
    while (nodes[at] != LEAF) {
      at = features[(int) nodes[at]] <= nodes[at + 1] ? at + NODE_SIZE : (int) nodes[at + 2];
    }
    return at;
  }
}
