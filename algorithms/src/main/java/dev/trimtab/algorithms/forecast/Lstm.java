package dev.trimtab.algorithms.forecast;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A trained LSTM with one input and a linear output, in plain Java: for one window at a time this
 * is about a hundred times faster than Deeplearning4j.
 *
 * <p>The gate weights are in Deeplearning4j's order: candidate, forget, output, input.
 */
final class Lstm {
  private final float[] inputWeights;
  private final float[][] recurrentWeights;
  private final float[] biases;
  private final float[][] outputWeights;

  /** Both matrices have one row for each hidden unit. */
  Lstm(float[] inputWeights, float[][] recurrentWeights, float[] biases, float[][] outputWeights) {
    this.inputWeights = inputWeights;
    this.recurrentWeights = recurrentWeights;
    this.biases = biases;
    this.outputWeights = outputWeights;
  }

  static Lstm restore(Weights weights) {
    int units = weights.array("biases").length / 4;
    return new Lstm(
        rows(weights.array("input"), 1)[0],
        rows(weights.array("recurrent"), units),
        rows(weights.array("biases"), 1)[0],
        rows(weights.array("output"), units));
  }

  Weights weights() {
    return Weights.NONE
        .with("input", flat(inputWeights))
        .with("recurrent", flat(recurrentWeights))
        .with("biases", flat(biases))
        .with("output", flat(outputWeights));
  }

  private static double[] flat(float[]... rows) {
    return Arrays.stream(rows)
        .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]))
        .toArray();
  }

  private static float[][] rows(double[] flat, int count) {
    int width = flat.length / count;
    float[][] rows = new float[count][width];
    for (int i = 0; i < flat.length; i++) {
      rows[i / width][i % width] = (float) flat[i];
    }
    return rows;
  }

  /** Reads the inputs, oldest first, and adds its outputs to the sums. */
  void addOutputs(float[] inputs, float[] sums) {
    int units = recurrentWeights.length;
    float[] hidden = new float[units];
    float[] cells = new float[units];
    for (float input : inputs) {
      float[] gates = biases.clone();
      addScaled(gates, input, inputWeights);
      for (int unit = 0; unit < units; unit++) {
        addScaled(gates, hidden[unit], recurrentWeights[unit]);
      }
      for (int unit = 0; unit < units; unit++) {
        float kept = sigmoid(gates[units + unit]) * cells[unit];
        cells[unit] = kept + sigmoid(gates[3 * units + unit]) * tanh(gates[unit]);
        hidden[unit] = sigmoid(gates[2 * units + unit]) * tanh(cells[unit]);
      }
    }
    for (int unit = 0; unit < units; unit++) {
      addScaled(sums, hidden[unit], outputWeights[unit]);
    }
  }

  private static void addScaled(float[] sums, float factor, float[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * values[i];
    }
  }

  private static float sigmoid(float x) {
    return (float) (1 / (1 + Math.exp(-x)));
  }

  /** Math.tanh is a native call on Java 17, and several times slower. */
  private static float tanh(float x) {
    return 2 * sigmoid(2 * x) - 1;
  }
}
