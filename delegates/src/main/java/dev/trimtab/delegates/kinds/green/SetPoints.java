package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.energy.BatteryControl;
import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the battery, and gives it a set-point for each slot. Hold the helm to write. */
record SetPoints(GreenCluster cluster) {
  /** An order that differs by less than this share of the capacity is not worth a write. */
  private static final double TOLERANCE = 0.01;

  /** Empty if there is no controller to ask, or it does not answer. */
  Optional<Double> level(Consumer<String> problems) {
    try {
      return cluster.green().battery().map(control -> control.read().levelKwh());
    } catch (ClusterUnavailableException e) {
      problems.accept(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** It outlasts its slot by a quarter, so that the next comes before it expires. */
  void renew(EpochPlan plan, EpochLog log) {
    Slots slots = plan.outlook().slots();
    BatteryOrder order = plan.timetable().orders().get(0);
    SetPoint wanted =
        new SetPoint(
            plan.balance().chargeKw()[0],
            order,
            Instant.ofEpochSecond(slots.end(0) + (slots.seconds() + 3) / 4));
    if (cluster.helm().setPoint().filter(sent -> isAlike(sent, wanted)).isPresent()) {
      return;
    }
    // Until the reply comes it is stored as another: so it is sent again, or else released.
    remember(Optional.of(new SetPoint(wanted.chargeKw(), order, wanted.expires().plusSeconds(1))));
    cluster.green().battery().orElseThrow().send(wanted);
    remember(Optional.of(wanted));
    log.add(
        "battery-set",
        Targets.BATTERY,
        "Until %3$s it %1$s %2$s kW. It fills to %4$s kWh from the grid, and keeps %5$s kWh."
            .formatted(
                wanted.chargeKw() < 0 ? "gives" : "takes",
                Words.tenths(Math.abs(wanted.chargeKw())),
                Words.time(wanted.expires().getEpochSecond()),
                Words.tenths(order.fillToKwh()),
                Words.tenths(order.keepKwh())));
  }

  /** One that has expired needs no call, so a dead battery is not tried for ever. */
  void release(EpochLog log, String why) {
    if (cluster
        .helm()
        .setPoint()
        .filter(sent -> sent.expires().getEpochSecond() > cluster.now())
        .isPresent()) {
      cluster.green().battery().ifPresent(BatteryControl::release);
      remember(Optional.empty());
      log.add("battery-released", Targets.BATTERY, why);
    }
  }

  private boolean isAlike(SetPoint sent, SetPoint wanted) {
    Battery battery = cluster.site().battery();
    double kwh = TOLERANCE * battery.capacityKwh();
    return sent.expires().equals(wanted.expires())
        && Math.abs(sent.order().fillToKwh() - wanted.order().fillToKwh()) <= kwh
        && Math.abs(sent.order().keepKwh() - wanted.order().keepKwh()) <= kwh
        && Math.abs(sent.chargeKw() - wanted.chargeKw()) <= 10 * TOLERANCE * battery.maxKw();
  }

  private void remember(Optional<SetPoint> setPoint) {
    cluster.store().run(() -> cluster.helm().setSetPoint(setPoint));
  }
}
