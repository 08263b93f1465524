package dev.trimtab.connectors.tables;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * Turns the amounts of one resource into whole numbers, so that sums are exact.
 *
 * @param decimals how far the decimal point moves: 2 makes 0.25 into 25
 */
record Grains(int decimals) {
  /** Up to here a double holds every whole number, with digits to spare for one product. */
  private static final double MAX_AMOUNT = 0x1p50;

  /** During a move a container counts twice, and a long holds that too. */
  private static final double MAX_SUM = 0x1p60;

  private static final int MAX_DECIMALS = 22;

  /** The coarsest that keep every decimal, or else the finest whose sums fit. */
  static Grains of(double[] capacities, double[] demands) {
    double room = Math.min(room(capacities), room(demands));
    int finest = (int) Math.min(MAX_DECIMALS, Math.floor(Math.log10(room)));
    int decimals = Math.min(0, finest);
    for (double[] amounts : new double[][] {capacities, demands}) {
      double scale = Math.pow(10, decimals);
      for (double amount : amounts) {
        while (decimals < finest && !isWhole(amount, scale)) {
          scale = Math.pow(10, ++decimals);
        }
      }
    }
    return new Grains(decimals);
  }

  double perUnit() {
    return Math.pow(10, decimals);
  }

  /** Sets one column of a table by row and resource. Only what is finer than a grain is rounded. */
  void fill(long[][] table, int resource, double[] amounts, RoundingMode rounding) {
    double scale = perUnit();
    for (int row = 0; row < table.length; row++) {
      table[row][resource] =
          decimals >= 0 && isWhole(amounts[row], scale)
              ? Math.round(amounts[row] * scale)
              : BigDecimal.valueOf(amounts[row])
                  .movePointRight(decimals)
                  .setScale(0, rounding)
                  .longValueExact();
    }
  }

  private static boolean isWhole(double amount, double scale) {
    return Math.rint(amount * scale) / scale == amount;
  }

  private static double room(double[] amounts) {
    var all = Arrays.stream(amounts).summaryStatistics();
    return Math.min(MAX_AMOUNT / Math.max(0, all.getMax()), MAX_SUM / all.getSum());
  }
}
