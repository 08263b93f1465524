package dev.trimtab.delegates.power;

import dev.trimtab.connectors.store.PowerReadings;
import dev.trimtab.connectors.store.Store;
import java.time.Duration;

/** A cluster, and what this node keeps of its watts. */
record Metered(
    CloudSite site,
    PowerReadings tables,
    PowerCollector collector,
    Trails trails,
    Forecasters forecasters) {
  static Metered of(CloudSite site, Store store, Duration retention) {
    PowerReadings tables = store.powerReadings(site.name());
    return new Metered(
        site,
        tables,
        new PowerCollector(site, store, retention),
        new Trails(tables),
        new Forecasters());
  }
}
