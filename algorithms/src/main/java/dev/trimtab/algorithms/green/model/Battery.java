package dev.trimtab.algorithms.green.model;

/**
 * A battery whose whole loss falls on charging.
 *
 * @param maxKw the most that flows in or out
 */
public record Battery(double capacityKwh, double maxKw, double efficiency) {
  public static final Battery NONE = new Battery(0, 0, 1);

  public boolean exists() {
    return capacityKwh > 0;
  }

  /**
   * What flows in under an order, or out if negative, while the site needs {@code netKw} beyond its
   * sun.
   */
  public double chargeKw(BatteryOrder order, double levelKwh, double netKw, double hours) {
    double mostIn = Math.min(maxKw, (capacityKwh - levelKwh) / efficiency / hours);
    double toFill = (order.fillToKwh() - levelKwh) / efficiency / hours;
    if (netKw < 0 || toFill > 0) {
      return Math.max(0, Math.min(mostIn, Math.max(-netKw, toFill)));
    }
    return -Math.max(0, Math.min(Math.min(maxKw, netKw), (levelKwh - order.keepKwh()) / hours));
  }

  public double levelAfter(double levelKwh, double chargeKw, double hours) {
    return levelKwh + hours * Math.min(chargeKw, chargeKw * efficiency);
  }
}
