package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Models that were trained elsewhere, and those that need no training. */
final class Pretrained implements Forecasters {
  private final Map<Model, Forecaster> ready = new EnumMap<>(Model.class);

  Pretrained(Map<Model, Forecaster> trained) {
    for (Model model : Model.values()) {
      if (!model.learns()) {
        ready.put(model, model.train(List.of(), Budget.DEFAULT));
      }
    }
    ready.putAll(trained);
  }

  @Override
  public boolean offers(Model model) {
    return ready.containsKey(model);
  }

  @Override
  public Forecasts readyFor(List<History> histories, Budget budget) {
    return new Forecasts(ready);
  }
}
