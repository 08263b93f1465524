package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.Locale;

/** The ways to forecast. */
public enum Model {
  LAST,
  SMOOTHING,
  EMD_LSTM;

  /** One forecaster for all these series and others like them. It learns from nothing else. */
  public Forecaster train(List<Series> past, Budget budget) {
    return switch (this) {
      case LAST -> new LastValue();
      case SMOOTHING -> new Smoothing();
      case EMD_LSTM -> EmdLstm.train(past, budget);
    };
  }

  /** The name on the command line, such as {@code emd-lstm}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
