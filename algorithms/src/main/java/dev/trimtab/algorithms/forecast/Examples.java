package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Draws training examples at random, each decomposed from what was known at its own time. */
final class Examples {
  /** A window, and the scaled values that followed it. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Example(Window window, float[] next) {}

  private final List<Series> series;
  private final SplittableRandom random;

  Examples(List<Series> past, long seed) {
    this.series = past.stream().filter(one -> one.size() > Window.LENGTH + EmdLstm.AHEAD).toList();
    this.random = new SplittableRandom(seed);
  }

  /** At most so many: flat windows are dropped, since there is nothing to learn from them. */
  List<Example> draw(int count) {
    return Stream.generate(this::drawStretch)
        .limit(series.isEmpty() ? 0 : count)
        .flatMap(Examples::example)
        .toList();
  }

  private Series drawStretch() {
    Series one = series.get(random.nextInt(series.size()));
    int end = random.nextInt(Window.LENGTH + EmdLstm.AHEAD, one.size());
    return one.before(one.time(end) + 1).last(Window.SAMPLES + EmdLstm.AHEAD);
  }

  private static Stream<Example> example(Series stretch) {
    int known = stretch.size() - EmdLstm.AHEAD;
    Window window = new Window(stretch.before(stretch.time(known)).values());
    if (window.isFlat()) {
      return Stream.empty();
    }
    float[] next = new float[EmdLstm.AHEAD];
    for (int step = 0; step < next.length; step++) {
      next[step] = window.target(stretch.value(known + step));
    }
    return Stream.of(new Example(window, next));
  }
}
