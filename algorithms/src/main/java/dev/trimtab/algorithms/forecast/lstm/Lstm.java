package dev.trimtab.algorithms.forecast.lstm;

import dev.trimtab.algorithms.forecast.Weights;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A trained LSTM with a linear output, in plain Java: for one window at a time this is about a
 * hundred times faster than Deeplearning4j.
 *
 * <p>The gate weights are in Deeplearning4j's order: candidate, forget, output, input.
 */
final class Lstm {
  private final float[][] inputWeights;
  private final float[][] recurrentWeights;
  private final float[] biases;
  private final float[][] outputWeights;

  /** The input weights have a row for each input, the other matrices one for each hidden unit. */
  Lstm(
      float[][] inputWeights, float[][] recurrentWeights, float[] biases, float[][] outputWeights) {
    this.inputWeights = inputWeights;
    this.recurrentWeights = recurrentWeights;
    this.biases = biases;
    this.outputWeights = outputWeights;
  }

  static Lstm restore(Weights weights) {
    int units = weights.array("biases").length / 4;
    return new Lstm(
        rows(weights.array("input"), weights.array("input").length / (4 * units)),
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

  /**
   * Reads the values, oldest first and each beside the context, and adds its outputs to the sums.
   */
  void addOutputs(float[] values, float[] context, float[] sums) {
    int units = recurrentWeights.length;
    float[] steady = biases.clone();
    for (int i = 0; i < context.length; i++) {
      addScaled(steady, context[i], inputWeights[1 + i]);
    }
    float[] hidden = new float[units];
    float[] cells = new float[units];
    for (float value : values) {
      float[] gates = steady.clone();
      addScaled(gates, value, inputWeights[0]);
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
    return (1 + tanh(x / 2)) / 2;
  }

  /**
   * Lambert's continued fraction to nine terms: within 0.00001, and several times faster than
   * Math.exp. It reaches 1 at about 6.3.
   */
  private static float tanh(float x) {
    if (Math.abs(x) > 6.3f) {
      return Math.signum(x);
    }
    double s = x * x;
    return (float)
        (x
            * (34_459_425 + s * (4_729_725 + s * (135_135 + s * (990 + s))))
            / (34_459_425 + s * (16_216_200 + s * (945_945 + s * (13_860 + s * 45)))));
  }
}
