package dev.trimtab.algorithms.forecast.blend;

/** Products of small matrices, in loops that the JIT vectorises. A BLAS would need natives. */
final class Matrices {
  private Matrices() {}

  static float[][] times(float[][] left, float[][] right) {
    float[][] product = new float[left.length][];
    for (int row = 0; row < left.length; row++) {
      product[row] = times(left[row], right);
    }
    return product;
  }

  static float[] times(float[] factors, float[][] rows) {
    float[] sums = new float[rows[0].length];
    int i = 0;
    for (; i + 4 <= factors.length; i += 4) {
      addFour(sums, factors, rows, i);
    }
    for (; i < factors.length; i++) {
      for (int j = 0; j < sums.length; j++) {
        sums[j] += factors[i] * rows[i][j];
      }
    }
    return sums;
  }

  static float[][] transposed(float[][] matrix) {
    float[][] transposed = new float[matrix[0].length][matrix.length];
    for (int row = 0; row < matrix.length; row++) {
      for (int column = 0; column < transposed.length; column++) {
        transposed[column][row] = matrix[row][column];
      }
    }
    return transposed;
  }

  /** Four rows in one pass are three times as fast as one by one. */
  private static void addFour(float[] sums, float[] factors, float[][] rows, int first) {
    float a = factors[first];
    float b = factors[first + 1];
    float c = factors[first + 2];
    float d = factors[first + 3];
    float[] rowA = rows[first];
    float[] rowB = rows[first + 1];
    float[] rowC = rows[first + 2];
    float[] rowD = rows[first + 3];
    for (int j = 0; j < sums.length; j++) {
      sums[j] += (a * rowA[j] + b * rowB[j]) + (c * rowC[j] + d * rowD[j]);
    }
  }
}
