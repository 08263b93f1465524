package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.LastValue;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.plan.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Trains the blend, and keeps it only if it beats the last value on examples that were held back.
 * An LSTM joins it only if that pays.
 */
public final class Auto {
  private static final int EXAMPLES_IN_A_STEP = 1000;
  private static final int MOST_EXAMPLES = 150_000;
  private static final int FEWEST_EXAMPLES = 100;
  private static final int MOST_HELD_BACK = 3000;

  /** Neighbours share samples, so they are held back together. */
  private static final int HELD_TOGETHER = 12;

  /** An LSTM costs many times what the blend does, so it must leave at most this of its error. */
  private static final double WORTH_AN_LSTM = 0.95;

  private static final String BLEND = "blend";
  private static final String LSTM = "lstm";

  private Auto() {}

  /** The LSTM is trained, and its library loaded, only if there is a sign that it may pay. */
  public static Forecaster train(List<Load> past, Budget budget, Supplier<Forecaster> lstm) {
    int most = (int) Math.min(MOST_EXAMPLES / EXAMPLES_IN_A_STEP, budget.steps());
    List<Example> all = Example.draw(past, most * EXAMPLES_IN_A_STEP, budget.seed());
    int oneIn = Math.max(6, all.size() / MOST_HELD_BACK);
    List<Example> heldBack = new ArrayList<>();
    List<Example> taught = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      (i / HELD_TOGETHER % oneIn == oneIn - 1 ? heldBack : taught).add(all.get(i));
    }
    List<Lesson> lessons = taught.parallelStream().flatMap(Lesson::of).toList();
    if (lessons.size() < FEWEST_EXAMPLES) {
      return new LastValue();
    }
    Forecaster blend = Training.train(lessons, budget);
    double error = error(blend, heldBack);
    if (error >= error(new LastValue(), heldBack)) {
      return new LastValue();
    }
    // An LSTM reads the last 20 samples. If a straight line through them finds nothing that the
    // blend has missed, it is not worth the seconds that an LSTM takes.
    if (error(Autoregression.fit(taught), heldBack) < WORTH_AN_LSTM * error) {
      Forecaster both = new WithLstm(blend, lstm.get());
      if (error(both, heldBack) < WORTH_AN_LSTM * error) {
        return both;
      }
    }
    return blend;
  }

  public static Forecaster restore(Weights weights, Function<Weights, Forecaster> lstm) {
    return weights.has(BLEND)
        ? new WithLstm(Blend.restore(weights.part(BLEND)), lstm.apply(weights.part(LSTM)))
        : Blend.restore(weights);
  }

  private static double error(Forecaster forecaster, List<Example> examples) {
    double sum = 0;
    for (Example example : examples) {
      double[] forecast = forecaster.forecast(example.known(), Example.AHEAD);
      for (int step = 0; step < Example.AHEAD; step++) {
        sum += Math.abs(forecast[step] - example.actual(step)) / example.usualMove();
      }
    }
    return sum;
  }

  private record WithLstm(Forecaster blend, Forecaster lstm) implements Forecaster {
    @Override
    public double[] forecast(Load history, int steps) {
      double[] mean = blend.forecast(history, steps);
      double[] other = lstm.forecast(history, steps);
      Arrays.setAll(mean, step -> (mean[step] + other[step]) / 2);
      return mean;
    }

    @Override
    public Weights weights() {
      return Weights.NONE.with(BLEND, blend.weights()).with(LSTM, lstm.weights());
    }
  }
}
