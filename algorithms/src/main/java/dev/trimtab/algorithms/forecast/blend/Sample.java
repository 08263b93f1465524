package dev.trimtab.algorithms.forecast.blend;

/** A few values, kept sorted as they come, without the branches that make sorting so few slow. */
final class Sample {
  /**
   * Values are counted in these parts of a unit, since the minimum of two ints is one instruction.
   */
  private static final float PARTS = 1 << 15;

  private final int[] sorted;
  private int size;

  Sample(int room) {
    sorted = new int[room];
  }

  void add(float value) {
    int carried = (int) (value * PARTS);
    for (int i = 0; i < size; i++) {
      int held = sorted[i];
      sorted[i] = Math.min(held, carried);
      carried = Math.max(held, carried);
    }
    sorted[size++] = carried;
  }

  float median() {
    return quantile(0.5f);
  }

  /** The mean of the two values nearest this share of the way; zero if there is none. */
  float quantile(float share) {
    if (size == 0) {
      return 0;
    }
    float rank = share * (size - 1);
    return ((float) sorted[(int) rank] + sorted[(int) Math.ceil(rank)]) / (2 * PARTS);
  }
}
