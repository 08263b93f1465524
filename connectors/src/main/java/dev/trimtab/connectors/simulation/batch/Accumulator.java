package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import java.util.Optional;

/** The simulated battery. Its controller has a meter, so it follows a set-point's order. */
final class Accumulator {
  private static final Battery BATTERY = SolarSite.SITE.battery();
  private static final long STEP_SECONDS = 60;

  private double levelKwh;
  private Optional<SetPoint> setPoint;

  Accumulator(double levelKwh, Optional<SetPoint> setPoint) {
    this.levelKwh = levelKwh;
    this.setPoint = setPoint;
  }

  double levelKwh() {
    return levelKwh;
  }

  Optional<SetPoint> inForce(long time) {
    return setPoint.filter(sent -> time < sent.expires().getEpochSecond());
  }

  void obey(Optional<SetPoint> next) {
    setPoint = next;
  }

  /** Plays a span in which the nodes draw so much. */
  void run(long from, long to, double loadKw) {
    for (long time = from; time < to; ) {
      long next = Math.min(to, (time / STEP_SECONDS + 1) * STEP_SECONDS);
      double hours = (next - time) / 3600.0;
      double netKw = loadKw - SolarSite.SITE.solarPeakKw() * Weather.sun(time);
      BatteryOrder order = inForce(time).map(SetPoint::order).orElse(BatteryOrder.FOLLOW);
      double chargeKw = BATTERY.chargeKw(order, levelKwh, netKw, hours);
      levelKwh = Math.max(0, BATTERY.levelAfter(levelKwh, chargeKw, hours));
      time = next;
    }
  }
}
