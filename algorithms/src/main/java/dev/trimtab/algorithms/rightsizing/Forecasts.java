package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** Trains each model when it is first needed, once for all the workloads that use it. */
final class Forecasts {
  static final int STEPS = 2;

  private static final long LEAST_SECONDS_TO_RETRAIN = Duration.ofDays(1).toSeconds();

  private final Map<Model, Trained> trained = new EnumMap<>(Model.class);
  private List<History> past = List.of();
  private Budget budget = Budget.DEFAULT;

  /** What a model learns from, should it need training before the next call. */
  void learnFrom(List<History> past, Budget budget) {
    this.past = past;
    this.budget = budget;
  }

  /** For each of the next steps, the most that a live replica is expected to use. */
  double[] next(History history, Resource resource) {
    Forecaster forecaster = forecaster(history.model(), history.now());
    double[] worst = new double[STEPS];
    for (Series replica : history.live(resource)) {
      double[] forecast = forecaster.forecast(Load.of(replica), STEPS);
      Arrays.setAll(worst, step -> Math.max(worst[step], forecast[step]));
    }
    return worst;
  }

  double highest(History history, Resource resource) {
    return StatUtils.max(next(history, resource));
  }

  private Forecaster forecaster(Model model, long now) {
    Trained known = trained.get(model);
    if (known == null || now >= known.expires()) {
      known = train(model, now);
      trained.put(model, known);
    }
    return known.forecaster();
  }

  /** A model serves for as long as the span it learned from: a replay trains on day 1, 2, 4, 8. */
  private Trained train(Model model, long now) {
    List<Series> series =
        past.stream()
            .filter(history -> history.model() == model)
            .flatMap(history -> Arrays.stream(Resource.values()).map(history::sampled))
            .flatMap(List::stream)
            .toList();
    long span = now - series.stream().mapToLong(one -> one.time(0)).min().orElse(now);
    return new Trained(
        model.train(series.stream().map(Load::of).toList(), budget),
        now + Math.max(span, LEAST_SECONDS_TO_RETRAIN));
  }

  private record Trained(Forecaster forecaster, long expires) {}
}
