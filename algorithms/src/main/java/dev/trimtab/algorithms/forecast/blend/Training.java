package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.plan.Budget;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Teaches a blend's networks to make the absolute error small. */
final class Training {
  private static final int BATCH = 128;
  private static final int[] HIDDEN = {96, 32};
  private static final float RATE = 0.003f;
  private static final int WARM_UP = 50;
  private static final int UPDATES_IN_A_STEP = 32;

  /**
   * With more passes a network learns the lessons by heart. Further budget buys further networks.
   */
  private static final int PASSES = 10;

  private static final int FEWEST_UPDATES = 200;
  private static final int MOST_NETWORKS = 8;
  private static final int STEPS_FOR_A_NETWORK = 300;

  private Training() {}

  static Blend train(List<Lesson> lessons, Budget budget) {
    int networks = (int) Math.max(1, Math.min(MOST_NETWORKS, budget.steps() / STEPS_FOR_A_NETWORK));
    long affordable = Math.min(budget.steps(), STEPS_FOR_A_NETWORK) * UPDATES_IN_A_STEP;
    int updates =
        (int) Math.min(affordable, Math.max(FEWEST_UPDATES, PASSES * lessons.size() / BATCH));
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
