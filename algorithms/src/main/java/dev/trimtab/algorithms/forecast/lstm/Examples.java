package dev.trimtab.algorithms.forecast.lstm;

import static dev.trimtab.algorithms.forecast.lstm.LstmForecaster.AHEAD;

import dev.trimtab.algorithms.forecast.Load;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Draws training examples at random, each decomposed from what was known at its own time. */
final class Examples {
  /** A window, and the scaled values that followed it. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Example(Window window, float[] next) {}

  private final List<Load> loads;
  private final Reading reading;
  private final SplittableRandom random;

  Examples(List<Load> past, Reading reading, long seed) {
    this.loads = past.stream().filter(one -> one.values().size() > Window.LENGTH + AHEAD).toList();
    this.reading = reading;
    this.random = new SplittableRandom(seed);
  }

  /** At most so many: flat windows are dropped, since there is nothing to learn from them. */
  List<Example> draw(int count) {
    return Stream.generate(() -> loads.get(random.nextInt(loads.size())))
        .limit(loads.isEmpty() ? 0 : count)
        .flatMap(load -> example(load, random.nextInt(Window.LENGTH, load.values().size() - AHEAD)))
        .toList();
  }

  private Stream<Example> example(Load load, int origin) {
    double[] known = load.upTo(origin).values().last(Window.HISTORY).values();
    // The work that ran next is the work that a forecast finds waiting.
    Window window = reading.window(known, load.metadataAt(origin + 1));
    if (window.isFlat()) {
      return Stream.empty();
    }
    float[] next = new float[AHEAD];
    for (int step = 0; step < AHEAD; step++) {
      next[step] = (float) window.scaled(load.values().value(origin + 1 + step));
    }
    return Stream.of(new Example(window, next));
  }
}
