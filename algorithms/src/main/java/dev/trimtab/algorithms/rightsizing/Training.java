package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Trains each model when it is first needed, once for all the workloads that use it. */
final class Training implements Forecasters {
  private static final long LEAST_SECONDS_TO_RETRAIN = Duration.ofDays(1).toSeconds();

  private final Map<Model, Forecaster> trained = new EnumMap<>(Model.class);
  private final Map<Model, Long> expiry = new EnumMap<>(Model.class);

  /** Workers may grow before any history is long enough to train on. */
  Training() {
    trained.put(Forecasts.STAND_IN, Forecasts.STAND_IN.train(List.of(), Budget.DEFAULT));
  }

  /** Both resources of every replica of the workloads that use the model. */
  static List<Load> loads(List<History> histories, Model model) {
    List<Load> loads = new ArrayList<>();
    for (History history : histories) {
      if (history.model() == model) {
        for (Resource resource : Resource.values()) {
          history.sampled(resource).forEach(replica -> loads.add(history.load(replica)));
        }
      }
    }
    return loads;
  }

  @Override
  public boolean offers(Model model) {
    return true;
  }

  /** A model serves for as long as the span it learned from: a replay trains on day 1, 2, 4, 8. */
  @Override
  public Forecasts readyFor(List<History> histories, Budget budget) {
    for (History history : histories) {
      Model model = history.model();
      long now = history.now();
      if (now >= expiry.getOrDefault(model, Long.MIN_VALUE)) {
        List<Load> past = loads(histories, model);
        long span = now - past.stream().mapToLong(load -> load.values().time(0)).min().orElse(now);
        trained.put(model, model.train(past, budget));
        expiry.put(model, now + Math.max(span, LEAST_SECONDS_TO_RETRAIN));
      }
    }
    return new Forecasts(trained);
  }
}
