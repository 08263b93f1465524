package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.forecast.blend.Auto;
import dev.trimtab.algorithms.forecast.grouping.GroupedEmdLstm;
import dev.trimtab.algorithms.forecast.lstm.LstmForecaster;
import dev.trimtab.algorithms.forecast.lstm.Reading;
import dev.trimtab.algorithms.forecast.regression.Regression;
import dev.trimtab.algorithms.plan.Budget;
import java.util.List;
import java.util.Locale;

/** The ways to forecast. */
public enum Model {
  AUTO,
  LAST,
  SMOOTHING,
  FOREST,
  BOOSTING,
  LINEAR,
  RIDGE,
  LASSO,
  LSTM,
  EMD_LSTM,
  GROUPED_EMD_LSTM;

  /** Whether training does anything. */
  public boolean learns() {
    return this != LAST && this != SMOOTHING;
  }

  /** One forecaster for all these loads and others like them. It learns from nothing else. */
  public Forecaster train(List<Load> past, Budget budget) {
    return switch (this) {
      case AUTO -> Auto.train(past, budget, () -> EMD_LSTM.train(past, atMostUsual(budget)));
      case FOREST -> Regression.train(Regression.Kind.FOREST, past, budget);
      case BOOSTING -> Regression.train(Regression.Kind.BOOSTING, past, budget);
      case LINEAR -> Regression.train(Regression.Kind.LINEAR, past, budget);
      case RIDGE -> Regression.train(Regression.Kind.RIDGE, past, budget);
      case LASSO -> Regression.train(Regression.Kind.LASSO, past, budget);
      case LAST -> new LastValue();
      case SMOOTHING -> new Smoothing();
      case LSTM -> LstmForecaster.train(Reading.PLAIN, past, budget);
      case EMD_LSTM -> LstmForecaster.train(Reading.MODES, past, budget);
      case GROUPED_EMD_LSTM -> GroupedEmdLstm.train(past, budget);
    };
  }

  /** The forecaster whose weights these are. One that found nothing to learn has none. */
  public Forecaster restore(Weights weights) {
    if (learns() && weights.equals(Weights.NONE)) {
      return new LastValue();
    }
    return switch (this) {
      case AUTO -> Auto.restore(weights, EMD_LSTM::restore);
      case FOREST, BOOSTING, LINEAR, RIDGE, LASSO -> Regression.restore(weights);
      case LAST -> new LastValue();
      case SMOOTHING -> new Smoothing();
      case LSTM -> LstmForecaster.restore(Reading.PLAIN, weights);
      case EMD_LSTM -> LstmForecaster.restore(Reading.MODES, weights);
      case GROUPED_EMD_LSTM -> GroupedEmdLstm.restore(weights);
    };
  }

  /** What buys {@code auto} seconds of training would buy an LSTM minutes. */
  private static Budget atMostUsual(Budget budget) {
    return new Budget(Math.min(budget.steps(), Budget.DEFAULT.steps()), budget.seed());
  }

  /** The name on the command line, such as {@code emd-lstm}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
