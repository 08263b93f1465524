package dev.trimtab.algorithms.green.model;

import java.util.Collections;
import java.util.List;

/**
 * What the battery does for one slot, whatever the meter then reads. Surplus sun is always stored.
 *
 * @param fillToKwh below this level it charges from the grid
 * @param keepKwh down to this level it covers what the sun does not
 */
public record BatteryOrder(double fillToKwh, double keepKwh) {
  /** What a battery does when nobody steers it. */
  public static final BatteryOrder FOLLOW = new BatteryOrder(0, 0);

  /** The orders of a plan that leaves the battery alone. */
  public static List<BatteryOrder> following(Slots slots) {
    return Collections.nCopies(slots.count(), FOLLOW);
  }
}
