package dev.trimtab.algorithms.spectra;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as they stand in sentences and tables. */
public final class Figures {
  private static final MathContext DIGITS = new MathContext(3);

  private Figures() {}

  /** Three significant digits, or a dash for what is not known. */
  public static String of(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString()
        : "-";
  }

  static String percent(double share) {
    return of(100 * share) + "%";
  }
}
