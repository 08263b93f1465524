package dev.trimtab.algorithms.forecast.lstm;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.forecast.lstm.Examples.Example;
import dev.trimtab.algorithms.plan.Budget;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads each part of the recent load with its own LSTM, and adds up what they expect. */
public final class LstmForecaster implements Forecaster {
  /** The steps forecast at once. Later ones are forecast from these. */
  static final int AHEAD = 2;

  /** Few and large updates, since Deeplearning4j's cost is mostly for each call. */
  private static final int EXAMPLES_IN_A_STEP = 128;

  private final Reading reading;
  private final List<Lstm> networks;

  LstmForecaster(Reading reading, List<Lstm> networks) {
    this.reading = reading;
    this.networks = List.copyOf(networks);
  }

  /** With nothing to learn from, as in flat or very short series, it expects no change. */
  public static Forecaster train(Reading reading, List<Load> past, Budget budget) {
    Examples examples = new Examples(past, reading, budget.seed());
    Iterator<List<Example>> batches =
        Stream.generate(() -> examples.draw(EXAMPLES_IN_A_STEP))
            .limit(budget.steps())
            .filter(batch -> !batch.isEmpty())
            .iterator();
    if (!batches.hasNext()) {
      return new LstmForecaster(reading, List.of());
    }
    Trainer trainer = new Trainer(reading, budget);
    batches.forEachRemaining(trainer::fit);
    return trainer.trained();
  }

  /** The reading must be the one that it was trained with. */
  public static Forecaster restore(Reading reading, Weights weights) {
    return new LstmForecaster(
        reading,
        IntStream.range(0, weights.equals(Weights.NONE) ? 0 : reading.parts())
            .mapToObj(part -> Lstm.restore(weights.part("part" + part)))
            .toList());
  }

  @Override
  public double[] forecast(Load history, int steps) {
    double[] known = history.values().last(Window.HISTORY).values();
    double[] all = Arrays.copyOf(known, known.length + steps + AHEAD);
    for (int end = known.length; end < known.length + steps; end += AHEAD) {
      Window window = reading.window(Arrays.copyOf(all, end), history.metadata());
      float[] next = window.isFlat() ? new float[AHEAD] : outputs(window);
      for (int step = 0; step < AHEAD; step++) {
        all[end + step] = Math.max(0, window.unscaled(next[step]));
      }
    }
    return Arrays.copyOfRange(all, known.length, known.length + steps);
  }

  @Override
  public Weights weights() {
    Weights all = Weights.NONE;
    for (int part = 0; part < networks.size(); part++) {
      all = all.with("part" + part, networks.get(part).weights());
    }
    return all;
  }

  float[] outputs(Window window) {
    float[] sums = new float[AHEAD];
    for (int part = 0; part < networks.size(); part++) {
      networks.get(part).addOutputs(window.part(part), window.context(), sums);
    }
    return sums;
  }
}
