package dev.trimtab.algorithms.forecast.blend;

import java.util.Arrays;

/** Gradient descent by Adam with decoupled weight decay (Loshchilov and Hutter, 2019). */
final class Adam {
  private static final float MEAN_GAIN = 0.1f;
  private static final float SQUARE_GAIN = 0.01f;
  private static final float DECAY = 0.2f;
  private static final float TINY = 1e-6f;

  private final float[][] weights;
  private final float[][] means;
  private final float[][] squares;

  /** Changes these weights in place. */
  Adam(float[][] weights) {
    this.weights = weights;
    means = zerosLike(weights);
    squares = zerosLike(weights);
  }

  void descend(float[][] gradient, float rate) {
    for (int row = 0; row < weights.length; row++) {
      descend(weights[row], means[row], squares[row], gradient[row], rate);
    }
  }

  private static void descend(
      float[] row, float[] mean, float[] square, float[] slope, float rate) {
    for (int i = 0; i < row.length; i++) {
      // The offset keeps a dead unit's sums from fading into subnormals, which are slow.
      float offset = slope[i] + TINY * TINY;
      mean[i] += MEAN_GAIN * (offset - mean[i]);
      square[i] += SQUARE_GAIN * (offset * offset - square[i]);
    }
    for (int i = 0; i < row.length; i++) {
      row[i] -= rate * (mean[i] / ((float) Math.sqrt(square[i]) + TINY) + DECAY * row[i]);
    }
  }

  private static float[][] zerosLike(float[][] rows) {
    return Arrays.stream(rows).map(row -> new float[row.length]).toArray(float[][]::new);
  }
}
