package dev.trimtab.algorithms.forecast.grouping;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.forecast.lstm.LstmForecaster;
import dev.trimtab.algorithms.forecast.lstm.Reading;
import dev.trimtab.algorithms.plan.Budget;
import java.util.List;

/**
 * An EMD-LSTM that knows each load's group. Until a load can fill the networks' window, its
 * forecast is what followed the same start in its group's history.
 */
public final class GroupedEmdLstm implements Forecaster {
  private static final int SEGMENTS_IN_A_STEP = 40;

  /** More would hardly move a cluster. */
  private static final int MOST_STEPS = 500;

  private final Groups groups;
  private final Precedents precedents;
  private final Forecaster networks;

  private GroupedEmdLstm(Groups groups, Precedents precedents, Forecaster networks) {
    this.groups = groups;
    this.precedents = precedents;
    this.networks = networks;
  }

  public static Forecaster train(List<Load> past, Budget budget) {
    long segments = SEGMENTS_IN_A_STEP * Math.min(MOST_STEPS, budget.steps());
    Groups groups = Clustering.of(Segment.draw(past, segments, budget.seed()), budget.seed());
    return new GroupedEmdLstm(
        groups,
        Precedents.of(past, groups, budget.seed()),
        LstmForecaster.train(reading(groups), past, budget));
  }

  public static Forecaster restore(Weights weights) {
    Groups groups = Groups.restore(weights.part("groups"));
    return new GroupedEmdLstm(
        groups,
        Precedents.restore(weights.part("history"), groups),
        LstmForecaster.restore(reading(groups), weights.part("networks")));
  }

  /**
   * One input for each group gives it gate biases of its own, learnt from its history alone. Whole
   * networks for each group would each get a fraction of the budget.
   */
  private static Reading reading(Groups groups) {
    return Reading.MODES.withHints(
        metadata -> {
          float[] membership = new float[groups.size()];
          groups.place(Tag.of(metadata)).ifPresent(group -> membership[group] = 1);
          return membership;
        });
  }

  @Override
  public double[] forecast(Load history, int steps) {
    return history.values().size() < Reading.WINDOW
        ? precedents.forecast(history, steps)
        : networks.forecast(history, steps);
  }

  @Override
  public Weights weights() {
    return Weights.NONE
        .with("groups", groups.weights())
        .with("history", precedents.weights())
        .with("networks", networks.weights());
  }
}
