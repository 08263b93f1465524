package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Resource.Suffix;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * An amount that is needed and a smaller one that is there, such as "9Gi" and "7.5Gi". They share a
 * suffix, and are rounded apart so that they never read the same.
 */
record Shortfall(String needed, String there) {
  private static final int DECIMALS = 4;
  private static final int DECIMALS_PEOPLE_WRITE = 3;

  static Shortfall of(Resource resource, long needed, long there) {
    Suffix suffix =
        resource.suffixes().stream()
            .filter(each -> isNeat(number(resource, each, needed)))
            .findFirst()
            .orElse(resource.suffixes().get(resource.suffixes().size() - 1));
    String ending = suffix.text() + (resource.unit().isEmpty() ? "" : " " + resource.unit());
    return new Shortfall(
        brief(number(resource, suffix, needed), RoundingMode.UP) + ending,
        brief(number(resource, suffix, there), RoundingMode.DOWN) + ending);
  }

  private static BigDecimal number(Resource resource, Suffix suffix, long grains) {
    BigDecimal size =
        BigDecimal.valueOf(resource.grainsPerUnit()).multiply(BigDecimal.valueOf(suffix.units()));
    return BigDecimal.valueOf(grains).divide(size, MathContext.DECIMAL128);
  }

  private static boolean isNeat(BigDecimal number) {
    return number.compareTo(BigDecimal.ONE) >= 0
        && number.stripTrailingZeros().scale() <= DECIMALS_PEOPLE_WRITE;
  }

  /** A small number keeps its first digits, however far behind the point they are. */
  private static String brief(BigDecimal number, RoundingMode rounding) {
    int zeros = Math.max(0, number.scale() - number.precision());
    return number.setScale(DECIMALS + zeros, rounding).stripTrailingZeros().toPlainString();
  }
}
