package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Weights;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A small feed-forward network with rectified hidden units. A constant input serves as bias. */
final class Network {
  /** For each layer, a row of weights for each of its inputs. */
  private final float[][][] layers;

  private Network(float[][][] layers) {
    this.layers = layers;
  }

  /** Random but for its last layer, so that it answers zero. The widths begin with the input's. */
  static Network untrained(SplittableRandom random, int... widths) {
    Network network = zeros(widths);
    for (int layer = 0; layer < widths.length - 2; layer++) {
      for (float[] row : network.layers[layer]) {
        for (int i = 0; i < row.length; i++) {
          row[i] = (float) (random.nextDouble(-1, 1) * Math.sqrt(3.0 / widths[layer]));
        }
      }
    }
    return network;
  }

  static Network restore(Weights weights) {
    Network network =
        zeros(Arrays.stream(weights.array("widths")).mapToInt(w -> (int) w).toArray());
    var values = Arrays.stream(weights.array("weights")).iterator();
    for (float[] row : network.rows()) {
      for (int i = 0; i < row.length; i++) {
        row[i] = (float) values.nextDouble();
      }
    }
    return network;
  }

  Weights weights() {
    IntStream widths = Arrays.stream(layers).mapToInt(layer -> layer[0].length);
    return Weights.NONE
        .with(
            "widths",
            IntStream.concat(IntStream.of(layers[0].length), widths).asDoubleStream().toArray())
        .with(
            "weights",
            Arrays.stream(rows())
                .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]))
                .toArray());
  }

  float[] outputs(float[] inputs) {
    return activations(inputs)[layers.length];
  }

  /** What each layer reads, and then the outputs. */
  float[][] activations(float[] inputs) {
    float[][] activations = new float[layers.length + 1][];
    activations[0] = inputs;
    for (int layer = 0; layer < layers.length; layer++) {
      float[] sums = Matrices.times(activations[layer], layers[layer]);
      for (int i = 0; layer + 1 < layers.length && i < sums.length; i++) {
        sums[i] = Math.max(0, sums[i]);
      }
      activations[layer + 1] = sums;
    }
    return activations;
  }

  /**
   * Back-propagation: the slope of a batch's loss for each weight, in the order of {@link #rows}.
   *
   * @param activations each example's
   * @param slopes of each example's loss, for each output
   */
  float[][] gradient(float[][][] activations, float[][] slopes) {
    float[][][] gradient = new float[layers.length][][];
    for (int layer = layers.length - 1; layer >= 0; layer--) {
      float[][] inputs = new float[activations.length][];
      for (int example = 0; example < inputs.length; example++) {
        inputs[example] = activations[example][layer];
      }
      gradient[layer] = Matrices.times(Matrices.transposed(inputs), slopes);
      if (layer > 0) {
        slopes = whereActive(inputs, Matrices.times(slopes, Matrices.transposed(layers[layer])));
      }
    }
    return new Network(gradient).rows();
  }

  /** The weights themselves, for training to change. */
  float[][] rows() {
    return Arrays.stream(layers).flatMap(Arrays::stream).toArray(float[][]::new);
  }

  private static float[][] whereActive(float[][] units, float[][] slopes) {
    for (int example = 0; example < slopes.length; example++) {
      for (int i = 0; i < slopes[example].length; i++) {
        slopes[example][i] *= Math.signum(units[example][i]);
      }
    }
    return slopes;
  }

  private static Network zeros(int[] widths) {
    float[][][] layers = new float[widths.length - 1][][];
    Arrays.setAll(layers, layer -> new float[widths[layer]][widths[layer + 1]]);
    return new Network(layers);
  }
}
