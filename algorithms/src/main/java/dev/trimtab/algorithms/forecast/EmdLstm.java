package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.forecast.Examples.Example;
import dev.trimtab.algorithms.plan.Budget;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits recent load into modes and a residual, reads each with its own LSTM, and adds them up. */
final class EmdLstm implements Forecaster {
  /** The steps forecast at once. Later ones are forecast from these. */
  static final int AHEAD = 2;

  /** Few and large updates, since Deeplearning4j's cost is mostly for each call. */
  private static final int EXAMPLES_IN_AN_UPDATE = 128;

  private static final int STEPS_IN_AN_UPDATE = 2;

  private final List<Lstm> networks;

  EmdLstm(List<Lstm> networks) {
    this.networks = List.copyOf(networks);
  }

  /** With nothing to learn from, as in flat or very short series, it expects no change. */
  static Forecaster train(List<Load> past, Budget budget) {
    Examples examples = new Examples(past.stream().map(Load::values).toList(), budget.seed());
    int updates = Math.toIntExact((budget.steps() - 1) / STEPS_IN_AN_UPDATE + 1);
    Iterator<List<Example>> batches =
        Stream.generate(() -> examples.draw(EXAMPLES_IN_AN_UPDATE))
            .limit(updates)
            .filter(batch -> !batch.isEmpty())
            .iterator();
    if (!batches.hasNext()) {
      return new LastValue();
    }
    Trainer trainer = new Trainer(budget.seed(), updates);
    batches.forEachRemaining(trainer::fit);
    return trainer.trained();
  }

  @Override
  public double[] forecast(Load history, int steps) {
    double[] known = history.values().last(Window.SAMPLES).values();
    double[] all = Arrays.copyOf(known, known.length + steps + AHEAD);
    for (int end = known.length; end < known.length + steps; end += AHEAD) {
      Window window = new Window(Arrays.copyOfRange(all, Math.max(0, end - Window.SAMPLES), end));
      float[] next = outputs(window);
      for (int step = 0; step < AHEAD; step++) {
        all[end + step] = Math.max(0, window.unscaled(next[step]));
      }
    }
    return Arrays.copyOfRange(all, known.length, known.length + steps);
  }

  static Forecaster restore(Weights weights) {
    return new EmdLstm(
        IntStream.range(0, Window.PARTS)
            .mapToObj(part -> Lstm.restore(weights.part("part" + part)))
            .toList());
  }

  @Override
  public Weights weights() {
    Weights all = Weights.NONE;
    for (int part = 0; part < Window.PARTS; part++) {
      all = all.with("part" + part, networks.get(part).weights());
    }
    return all;
  }

  float[] outputs(Window window) {
    float[] sums = new float[AHEAD];
    for (int part = 0; part < Window.PARTS; part++) {
      networks.get(part).addOutputs(window.part(part), sums);
    }
    return sums;
  }
}
