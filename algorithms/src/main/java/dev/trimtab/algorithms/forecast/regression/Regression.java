package dev.trimtab.algorithms.forecast.regression;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.MoveForecaster;
import dev.trimtab.algorithms.forecast.features.Past;
import dev.trimtab.algorithms.plan.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One fitted model for each step, shared by all series. */
public final class Regression extends MoveForecaster {
  /** How to fit. */
  public enum Kind {
    FOREST,
    BOOSTING,
    LINEAR,
    RIDGE,
    LASSO
  }

  private static final int EXAMPLES_IN_A_STEP = 100;
  private static final int MOST_STEPS = 1000;
  private static final int FEWEST_EXAMPLES = 100;

  private final List<Predictor> predictors;

  private Regression(List<Predictor> predictors) {
    super(Features.SPAN);
    this.predictors = predictors;
  }

  /** With too little to learn from, it expects no change. */
  public static Forecaster train(Kind kind, List<Load> past, Budget budget) {
    int most = EXAMPLES_IN_A_STEP * (int) Math.min(MOST_STEPS, budget.steps());
    List<Features> features = new ArrayList<>();
    List<float[]> moves = new ArrayList<>();
    for (Example example : Example.draw(past, most, budget.seed())) {
      Past known = new Past(example.known().values(), Features.SPAN);
      if (!known.isFlat()) {
        features.add(new Features(known));
        moves.add(example.next(known));
      }
    }
    if (features.size() < FEWEST_EXAMPLES) {
      return new LastValue();
    }
    double[][] rows = features.stream().map(Features::values).toArray(double[][]::new);
    return new Regression(
        IntStream.range(0, Example.AHEAD)
            .mapToObj(step -> fit(kind, rows, targets(features, moves, step), budget.seed()))
            .toList());
  }

  public static Forecaster restore(Weights weights) {
    return new Regression(
        IntStream.range(0, Example.AHEAD)
            .mapToObj(step -> Predictor.restore(weights.part(name(step))))
            .toList());
  }

  @Override
  public Weights weights() {
    Weights all = Weights.NONE;
    for (int step = 0; step < Example.AHEAD; step++) {
      all = all.with(name(step), predictors.get(step).weights());
    }
    return all;
  }

  @Override
  protected float[] moves(Past past, Load history) {
    var features = new Features(past);
    float[] moves = new float[Example.AHEAD];
    for (int step = 0; step < moves.length; step++) {
      moves[step] = features.move(predictors.get(step).predict(features.values()));
    }
    return moves;
  }

  private static Predictor fit(Kind kind, double[][] rows, double[] targets, long seed) {
    Predictor fitted = new Fitting(rows, targets).fit(kind, seed);
    return kind == Kind.FOREST ? MedianLeaves.of(fitted, rows, targets) : fitted;
  }

  private static double[] targets(List<Features> features, List<float[]> moves, int step) {
    return IntStream.range(0, features.size())
        .mapToDouble(row -> features.get(row).target(moves.get(row)[step]))
        .toArray();
  }

  private static String name(int step) {
    return "step" + (step + 1);
  }
}
