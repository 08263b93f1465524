package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.math3.stat.StatUtils;

/** What the models that are ready expect of each workload. */
record Forecasts(Map<Model, Forecaster> ready) {
  static final int STEPS = 2;

  /** Needs no training. */
  static final Model STAND_IN = Model.SMOOTHING;

  Forecasts {
    ready = Map.copyOf(ready);
  }

  /** The workload's own model, or smoothing until that has been trained. */
  Model model(History history) {
    return ready.containsKey(history.model()) ? history.model() : STAND_IN;
  }

  /** For each of the next steps, the most that a live replica is expected to use. */
  double[] next(History history, Resource resource) {
    Forecaster forecaster = Objects.requireNonNull(ready.get(model(history)));
    double[] worst = new double[STEPS];
    for (Series replica : history.live(resource)) {
      double[] forecast = forecaster.forecast(history.load(replica), STEPS);
      Arrays.setAll(worst, step -> Math.max(worst[step], forecast[step]));
    }
    return worst;
  }

  double highest(History history, Resource resource) {
    return StatUtils.max(next(history, resource));
  }
}
