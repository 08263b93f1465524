package dev.trimtab.connectors.tables;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a column of amounts counts, and the Kubernetes suffixes that make sense for it. */
public enum Unit {
  CORES("0.25 or 250m", 1e6, fractions()),
  BYTES("1610612736 or 1.5Gi", 0x1p60, multiples()),
  WATTS(
      "800 or 0.8 kW",
      1e7,
      Map.of("", BigDecimal.ONE, "W", BigDecimal.ONE, "kW", BigDecimal.valueOf(1000))),
  ANY("1250.5", 0x1p60, multiples()),

  /** Any unit, in a cluster's folder, where round thousands such as 2.000 are common. */
  SIZE("1250.5", 0x1p60, multiples()),

  /** A bare number that may be negative, such as a price. */
  SIGNED("69.30", 0x1p60, Map.of("", BigDecimal.ONE)),

  /** The same, from a source that writes at most two decimals, so that 1.250 is 1250. */
  SIGNED_HUNDREDTHS("69.30", 0x1p60, Map.of("", BigDecimal.ONE));

  private final String example;
  private final double max;

  @SuppressWarnings("ImmutableEnumChecker") // a Map.copyOf
  private final Map<String, BigDecimal> scales;

  Unit(String example, double max, Map<String, BigDecimal> scales) {
    this.example = example;
    this.max = max;
    this.scales = Map.copyOf(scales);
  }

  boolean isNamed() {
    return this == CORES || this == BYTES;
  }

  boolean isSigned() {
    return this == SIGNED || this == SIGNED_HUNDREDTHS;
  }

  String example() {
    return example;
  }

  /** Far above any machine, and low enough to be counted in a long. */
  double max() {
    return max;
  }

  @Nullable BigDecimal scale(String suffix) {
    return scales.get(suffix);
  }

  private static Map<String, BigDecimal> fractions() {
    return Map.of(
        "", BigDecimal.ONE,
        "m", new BigDecimal("1e-3"),
        "u", new BigDecimal("1e-6"),
        "n", new BigDecimal("1e-9"));
  }

  private static Map<String, BigDecimal> multiples() {
    var scales = new HashMap<>(fractions());
    scales.put("B", BigDecimal.ONE);
    String prefixes = "kMGTPE";
    for (int power = 1; power <= prefixes.length(); power++) {
      char prefix = prefixes.charAt(power - 1);
      char capital = Character.toUpperCase(prefix);
      for (String end : new String[] {"", "B"}) {
        scales.put(prefix + end, BigDecimal.valueOf(1000).pow(power));
        scales.put(capital + end, BigDecimal.valueOf(1000).pow(power));
        scales.put(capital + "i" + end, BigDecimal.valueOf(1024).pow(power));
      }
    }
    return scales;
  }
}
