package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.plan.Budget;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Teaches a blend's networks to make the absolute error small. */
final class Training {
  private static final int BATCH = 128;
  private static final int[] HIDDEN = {64, 32};
  private static final float RATE = 0.003f;
  private static final int WARM_UP = 50;
  private static final int UPDATES_IN_A_STEP = 32;

  /**
   * With more passes a network learns the lessons by heart. Further budget buys further networks.
   */
  private static final int PASSES = 10;

  private static final int FEWEST_UPDATES = 200;
  private static final int MOST_NETWORKS = 4;

  private Training() {}

  static Blend train(List<Lesson> lessons, Budget budget) {
    double affordable = (double) budget.steps() * UPDATES_IN_A_STEP;
    int useful = Math.max(FEWEST_UPDATES, PASSES * lessons.size() / BATCH);
    int updates = (int) Math.min(affordable, useful);
    int networks = (int) Math.min(MOST_NETWORKS, Math.max(1, affordable / useful));
    return new Blend(
        IntStream.range(0, networks)
            .parallel()
            .mapToObj(i -> fit(lessons, updates, new SplittableRandom(budget.seed() + i)))
            .toList());
  }

  private static Network fit(List<Lesson> lessons, int updates, SplittableRandom random) {
    int inputs = lessons.get(0).inputs().length;
    int outputs = Example.AHEAD * lessons.get(0).candidates().length;
    Network network = Network.untrained(random, inputs, HIDDEN[0], HIDDEN[1], outputs);
    var adam = new Adam(network.rows());
    float[][][] activations = new float[BATCH][][];
    float[][] slopes = new float[BATCH][];
    for (int update = 1; update <= updates; update++) {
      for (int i = 0; i < BATCH; i++) {
        Lesson lesson = lessons.get(random.nextInt(lessons.size()));
        activations[i] = network.activations(lesson.inputs());
        slopes[i] = lesson.slopes(activations[i][HIDDEN.length + 1]);
      }
      float rate = RATE * Math.min(1, (float) update / WARM_UP) * (1 - (float) update / updates);
      adam.descend(network.gradient(activations, slopes), rate);
    }
    return network;
  }
}
