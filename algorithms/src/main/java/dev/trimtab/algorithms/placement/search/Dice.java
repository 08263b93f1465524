package dev.trimtab.algorithms.placement.search;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One lane's random draws, without a division or a logarithm in the search's loop. */
final class Dice {
  private static final double[] EXPONENTIAL =
      IntStream.range(0, 1024).mapToDouble(i -> -StrictMath.log((i + 0.5) / 1024)).toArray();

  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return (int) (((random.nextLong() >>> 32) * bound) >>> 32);
  }

  int among(int[] choices) {
    return choices[below(choices.length)];
  }

  /** With a mean of 1. */
  double exponential() {
    return EXPONENTIAL[below(EXPONENTIAL.length)];
  }
}
