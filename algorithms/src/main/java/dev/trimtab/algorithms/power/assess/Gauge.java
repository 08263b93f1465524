package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.PowerCurve;

/** A host with a fresh reading, and its curve. */
record Gauge(Host host, Metering metering, PowerCurve curve) {
  long readAt() {
    return metering.watts().lastTime();
  }

  /** The load that explains the newest reading. */
  double coresInUse() {
    double aboveIdle = metering.watts().last(1).value(0) - curve.idleWatts();
    return Math.min(host.cores(), aboveIdle / curve.wattsPerCore());
  }
}
