package dev.trimtab.connectors.power;

/** A host's whole input power. */
public sealed interface PowerReading {
  /**
   * Always above zero.
   *
   * @param source such as "DCMI" or "sensor Pwr Consumption". Two sources of one host may differ by
   *     10 W, so only readings of the same one are compared.
   */
  record Known(double watts, String source) implements PowerReading {}

  /** The sentence holds no secret. */
  record Unknown(String why) implements PowerReading {}
}
