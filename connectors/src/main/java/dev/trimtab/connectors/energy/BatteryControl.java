package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.BatteryOrder;
import java.time.Instant;
import java.util.Optional;

/**
 * A battery's controller. A call that gets no answer throws {@code ClusterUnavailableException}.
 */
public interface BatteryControl {
  Status read();

  /** Takes the place of any earlier one. */
  void send(SetPoint setPoint);

  /** Leaves the battery to itself, as the expiry of a set-point does. */
  void release();

  /**
   * An order, for a while.
   *
   * @param chargeKw what the order comes to if the forecast holds, for a controller with no meter
   * @param expires from then on the battery is left to itself
   */
  record SetPoint(double chargeKw, BatteryOrder order, Instant expires) {}

  /** {@code inForce} is empty if it has no set-point, or does not tell. */
  record Status(double levelKwh, Optional<SetPoint> inForce) {}
}
