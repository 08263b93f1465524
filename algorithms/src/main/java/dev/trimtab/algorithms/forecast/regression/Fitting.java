package dev.trimtab.algorithms.forecast.regression;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import smile.base.cart.Loss;
import smile.data.DataFrame;
import smile.data.formula.Formula;
import smile.data.vector.DoubleVector;
import smile.regression.DataFrameRegression;
import smile.regression.GradientTreeBoost;
import smile.regression.LASSO;
import smile.regression.LinearModel;
import smile.regression.OLS;
import smile.regression.RandomForest;
import smile.regression.RegressionTree;
import smile.regression.RidgeRegression;

/** Fits one target in Smile, and copies what was learnt into a {@link Predictor}. */
final class Fitting {
  private static final String TARGET = "target";
  private static final Formula FORMULA = Formula.lhs(TARGET);

  private static final int FOREST_TREES = 50;
  private static final int FOREST_DEPTH = 20;
  private static final int FOREST_LEAVES = 200;
  private static final int BOOSTED_TREES = 60;
  private static final int BOOSTED_DEPTH = 6;
  private static final int BOOSTED_LEAVES = 16;
  private static final double SHRINKAGE = 0.15;
  private static final int FEWEST_IN_A_LEAF = 10;

  /** Smile's penalties weigh against the sum of squares, so they grow with the rows. */
  private static final double PENALTY_FOR_A_ROW = 0.02;

  /** A smaller variance is the rounding of floats. */
  private static final double LEAST_VARIANCE = 1e-9;

  private final double[][] rows;
  private final double[] targets;

  /** The features that vary. Smile refuses the others. */
  private final int[] used;

  Fitting(double[][] rows, double[] targets) {
    this.rows = rows;
    this.targets = targets;
    used =
        IntStream.range(0, rows[0].length)
            .filter(
                feature -> varies(Arrays.stream(rows).mapToDouble(row -> row[feature]).toArray()))
            .toArray();
  }

  Predictor fit(Regression.Kind kind, long seed) {
    if (used.length == 0 || !varies(targets)) {
      return new Predictor(StatUtils.mean(targets), new double[0], new double[0]);
    }
    DataFrame table = table();
    DataFrameRegression model = inSmile(kind, table, seed);
    Predictor parts = withoutConstant(model);
    // Boosted trees keep their constant to themselves, but any one answer gives it away.
    double constant = model.predict(table.get(0)) - parts.predict(rows[0]);
    return new Predictor(constant, parts.factors(), parts.nodes());
  }

  DataFrame table() {
    return DataFrame.of(
            Arrays.stream(rows)
                .map(row -> Arrays.stream(used).mapToDouble(feature -> row[feature]).toArray())
                .toArray(double[][]::new))
        .merge(DoubleVector.of(TARGET, targets));
  }

  /** Boosting takes every row and feature, since Smile has no seed for its draws. */
  DataFrameRegression inSmile(Regression.Kind kind, DataFrame table, long seed) {
    double penalty = PENALTY_FOR_A_ROW * rows.length;
    return switch (kind) {
      case FOREST ->
          RandomForest.fit(
              FORMULA,
              table,
              FOREST_TREES,
              Math.max(1, used.length / 3),
              FOREST_DEPTH,
              FOREST_LEAVES,
              FEWEST_IN_A_LEAF,
              1,
              new SplittableRandom(seed).longs(FOREST_TREES, 2, Long.MAX_VALUE));
      case BOOSTING ->
          GradientTreeBoost.fit(
              FORMULA,
              table,
              Loss.lad(),
              BOOSTED_TREES,
              BOOSTED_DEPTH,
              BOOSTED_LEAVES,
              FEWEST_IN_A_LEAF,
              SHRINKAGE,
              1);
      case LINEAR -> OLS.fit(FORMULA, table, "svd", false, false);
      case RIDGE -> RidgeRegression.fit(FORMULA, table, penalty);
      case LASSO -> LASSO.fit(FORMULA, table, penalty);
    };
  }

  private Predictor withoutConstant(DataFrameRegression model) {
    if (model instanceof RandomForest forest) {
      return trees(forest.trees(), 1.0 / forest.size());
    }
    if (model instanceof GradientTreeBoost boosted) {
      return trees(boosted.trees(), SHRINKAGE);
    }
    double[] coefficients = ((LinearModel) model).coefficients();
    double[] factors = new double[rows[0].length];
    for (int i = 0; i < used.length; i++) {
      factors[used[i]] = coefficients[coefficients.length - used.length + i];
    }
    return new Predictor(0, factors, new double[0]);
  }

  private Predictor trees(RegressionTree[] trees, double weight) {
    return new Predictor(0, new double[0], TreeExport.nodes(trees, weight, used));
  }

  private static boolean varies(double[] values) {
    return StatUtils.variance(values) > LEAST_VARIANCE;
  }
}
