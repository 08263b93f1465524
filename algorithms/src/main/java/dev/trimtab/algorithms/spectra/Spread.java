package dev.trimtab.algorithms.spectra;

import java.util.DoubleSummaryStatistics;

/** The highest of a figure over its lowest, among the integrations of one polarisation and feed. */
final class Spread {
  private final DoubleSummaryStatistics own = new DoubleSummaryStatistics();
  private double merged = 1;

  void add(double figure) {
    own.accept(figure);
  }

  /** Another polarisation or feed may well lie at another level, so only its spread counts. */
  void merge(Spread other) {
    merged = Math.max(merged, other.factor());
  }

  double factor() {
    return own.getCount() == 0 ? merged : Math.max(merged, own.getMax() / own.getMin());
  }
}
