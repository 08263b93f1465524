package dev.trimtab.algorithms.green.model;

/**
 * Where a span's energy came from, and what that cost. Grid, solar and battery add up to what the
 * servers used, plus {@code gridStoredKwh}.
 *
 * @param gridStoredKwh the part of the grid's that went into the battery
 * @param solarKwh used as it fell
 * @param wastedKwh sun that was neither used nor stored, and the battery's loss
 */
public record EnergySplit(
    double gridKwh,
    double gridStoredKwh,
    double solarKwh,
    double batteryKwh,
    double wastedKwh,
    double cost,
    double carbonGrams) {

  public static final EnergySplit NONE = new EnergySplit(0, 0, 0, 0, 0, 0, 0);

  public EnergySplit plus(EnergySplit other) {
    return new EnergySplit(
        gridKwh + other.gridKwh,
        gridStoredKwh + other.gridStoredKwh,
        solarKwh + other.solarKwh,
        batteryKwh + other.batteryKwh,
        wastedKwh + other.wastedKwh,
        cost + other.cost,
        carbonGrams + other.carbonGrams);
  }

  /** What the servers used. */
  public double usedKwh() {
    return gridKwh - gridStoredKwh + solarKwh + batteryKwh;
  }

  public double spent(Goal goal) {
    return switch (goal) {
      case GRID -> gridKwh;
      case COST -> cost;
      case CARBON -> carbonGrams;
    };
  }
}
