package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.Past;
import java.util.stream.Stream;

/**
 * An example as a network learns from it.
 *
 * @param pull how much its error counts
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Lesson(float[] inputs, float[] candidates, float[] next, float pull) {
  /** A spike pulls as hard as one of this many usual moves, however large it is. */
  private static final float STRONGEST_PULL = 5;

  /** A flat past teaches nothing. */
  static Stream<Lesson> of(Example example) {
    Load known = example.known();
    Past past = new Past(known.values(), Evidence.SPAN);
    if (past.isFlat()) {
      return Stream.empty();
    }
    var evidence = new Evidence(past, known);
    float[] candidates = evidence.candidates();
    double squares = 0;
    for (float candidate : candidates) {
      squares += candidate * candidate;
    }
    double size = Math.sqrt(squares / candidates.length);
    double pull = Math.min(past.unit() / example.usualMove(), STRONGEST_PULL / size);
    return Stream.of(new Lesson(evidence.inputs(), candidates, example.next(past), (float) pull));
  }

  /** The slope of the absolute error for each of a network's outputs. */
  float[] slopes(float[] outputs) {
    float[] slopes = new float[outputs.length];
    for (int step = 0; step < Example.AHEAD; step++) {
      float slope = pull * Math.signum(Blend.weighed(candidates, outputs, step) - next[step]);
      for (int i = 0; i < candidates.length; i++) {
        slopes[step * candidates.length + i] = slope * candidates[i];
      }
    }
    return slopes;
  }
}
