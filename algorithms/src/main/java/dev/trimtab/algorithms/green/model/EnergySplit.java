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

  public double spent(Goal goal) {
    return switch (goal) {
      case GRID -> gridKwh;
      case COST -> cost;
      case CARBON -> carbonGrams;
    };
  }
}
