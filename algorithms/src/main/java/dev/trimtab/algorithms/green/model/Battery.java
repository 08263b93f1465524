package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.plan.Settings.require;

/**
 * A battery whose whole loss falls on charging.
 *
 * @param maxKw the most that flows in or out
 */
public record Battery(double capacityKwh, double maxKw, double efficiency) {
  public static final Battery NONE = new Battery(0, 0, 1);

  public Battery {
    require(
        Double.isFinite(capacityKwh) && capacityKwh >= 0,
        "capacity-kwh must be 0 or more, got " + capacityKwh);
    require(Double.isFinite(maxKw) && maxKw >= 0, "max-kw must be 0 or more, got " + maxKw);
    require(capacityKwh == 0 || maxKw > 0, "max-kw must be above 0, or the battery is of no use");
    require(
        efficiency > 0 && efficiency <= 1,
        "efficiency must be above 0 and at most 1, such as 0.85, got " + efficiency);
  }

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
    double level = levelKwh + hours * Math.min(chargeKw, chargeKw * efficiency);
    return Math.max(0, Math.min(capacityKwh, level));
  }
}
