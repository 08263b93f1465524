package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** What the models that are ready expect of each workload. */
final class Forecasts {
  static final int STEPS = 2;

  /** Needs no training. */
  static final Model STAND_IN = Model.SMOOTHING;

  private static final Forecaster LAST_VALUE = Model.LAST.train(List.of(), Budget.DEFAULT);
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration HOUR = Duration.ofHours(1);

  /** Twice as far as a forecast looks. */
  private static final int STEPS_OF_REACH = 2 * STEPS;

  /** Of waiting work that a model is asked about. The floor covers all kinds. */
  private static final int MOST_KINDS = 16;

  private final Map<Model, Forecaster> ready;
  private final boolean thrifty;

  Forecasts(Map<Model, Forecaster> ready) {
    this(Map.copyOf(ready), false);
  }

  private Forecasts(Map<Model, Forecaster> ready, boolean thrifty) {
    this.ready = ready;
    this.thrifty = thrifty;
  }

  /**
   * For telling whether a change is due, but not for making one: where a request is out of the
   * load's reach, the last value stands in for {@link #highest}. That saves most of a plan's
   * forecasts.
   */
  Forecasts thrifty() {
    return new Forecasts(ready, true);
  }

  /** The workload's own model, or smoothing until that has been trained. */
  Model model(History history) {
    return ready.containsKey(history.model()) ? history.model() : STAND_IN;
  }

  /** Whether a trained model can place the workload among others like it, by its metadata. */
  boolean comeFromItsGroup(History history) {
    return model(history) == Model.GROUPED_EMD_LSTM && history.hasMetadata();
  }

  /** For each of the next steps, the most that a live replica is expected to use. */
  double[] next(History history, Resource resource) {
    Forecaster forecaster = Objects.requireNonNull(ready.get(model(history)));
    List<Map<String, String>> kinds =
        history.waiting().stream().distinct().limit(MOST_KINDS).toList();
    if (kinds.isEmpty()) {
      return worst(history, resource, load -> forecaster.forecast(load, STEPS));
    }
    double[] highest = new double[STEPS];
    for (Map<String, String> kind : kinds) {
      raise(
          highest, worst(history, resource, load -> forecaster.forecast(load.facing(kind), STEPS)));
    }
    return highest;
  }

  /** A model tells the likely load, so what the waiting work took before is its floor. */
  double highest(History history, Resource resource) {
    return Math.max(
        history.need(resource),
        StatUtils.max(
            thrifty && isOutOfReach(history, resource)
                ? worst(history, resource, load -> LAST_VALUE.forecast(load, STEPS))
                : next(history, resource)));
  }

  /**
   * What to add to a forecast for it to cover this share of cases. It goes by the last value's
   * errors, since a model's own would cost a hundred of its forecasts.
   */
  static double margin(History history, Resource resource, double share) {
    return StatUtils.max(
        worst(
            history,
            resource,
            load ->
                MathArrays.ebeSubtract(
                    LAST_VALUE.upper(load, STEPS, share), LAST_VALUE.forecast(load, STEPS))));
  }

  /** Not even from the day's peak would the last hour's pace soon take the load to its request. */
  private static boolean isOutOfReach(History history, Resource resource) {
    Envelope use = history.worst(resource);
    double reach = use.latest(DAY).peak() + STEPS_OF_REACH * use.latest(HOUR).meanStep();
    return resource.asRequest(reach) < resource.of(history.current());
  }

  private static double[] worst(History history, Resource resource, Function<Load, double[]> ask) {
    double[] worst = new double[STEPS];
    for (Series replica : history.live(resource)) {
      raise(worst, ask.apply(history.load(replica)));
    }
    return worst;
  }

  private static void raise(double[] steps, double[] atLeast) {
    Arrays.setAll(steps, step -> Math.max(steps[step], atLeast[step]));
  }
}
