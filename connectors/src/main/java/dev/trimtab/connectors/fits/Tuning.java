package dev.trimtab.connectors.fits;

import java.util.Comparator;

/**
 * One of the spectra that a scan records side by side. The numbers are only indices, which banks
 * may reuse, so the rest frequency and the polarisation's code are part of it.
 */
record Tuning(int ifnum, int plnum, int fdnum, int channels, double restHz, int stokes) {
  static final Comparator<Tuning> ORDER =
      Comparator.comparingInt(Tuning::ifnum)
          .thenComparingDouble(Tuning::restHz)
          .thenComparingInt(Tuning::plnum)
          .thenComparingInt(Tuning::fdnum);

  static Tuning of(Row row) {
    return new Tuning(
        row.whole("IFNUM"),
        row.whole("PLNUM"),
        row.whole("FDNUM"),
        row.table().channels(),
        row.number("RESTFREQ"),
        row.whole("CRVAL4"));
  }

  /** RL, LR, XY or YX: a correlation, which has no total power to divide by. */
  boolean isCrossProduct() {
    return stokes == -3 || stokes == -4 || stokes == -7 || stokes == -8;
  }

  @Override
  public String toString() {
    return "ifnum " + ifnum + ", plnum " + plnum + ", fdnum " + fdnum;
  }
}
