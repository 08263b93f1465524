package dev.trimtab.algorithms.spectra;

/** The intensity scales. */
public enum Scale {
  /** Antenna temperature, as measured. */
  TA("ta", "Ta", "K"),
  /** Corrected for the atmosphere, rear spillover and ohmic loss. */
  TA_STAR("ta*", "Ta*", "K"),
  /** The flux density of a point source. */
  JY("jy", "Flux density", "Jy");

  private final String word;
  private final String quantity;
  private final String unit;

  Scale(String word, String quantity, String unit) {
    this.word = word;
    this.quantity = quantity;
    this.unit = unit;
  }

  public String quantity() {
    return quantity;
  }

  public String unit() {
    return unit;
  }

  @Override
  public String toString() {
    return word;
  }
}
