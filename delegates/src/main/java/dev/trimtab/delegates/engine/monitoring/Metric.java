package dev.trimtab.delegates.engine.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.Map;
import java.util.function.Supplier;

/** A gauge with one value for each set of labels. Labels that are gone lose their series. */
final class Metric {
  private final MultiGauge gauge;
  private final Supplier<Map<Tags, Number>> source;
  private volatile Map<Tags, Number> values = Map.of();

  Metric(MeterRegistry registry, String name, String help, Supplier<Map<Tags, Number>> source) {
    this.gauge = MultiGauge.builder("trimtab." + name).description(help).register(registry);
    this.source = source;
  }

  /** Series that go on are left in place, so that a scrape at the same moment misses none. */
  synchronized void refresh() {
    values = source.get();
    gauge.register(
        values.keySet().stream()
            .<MultiGauge.Row<?>>map(
                tags -> MultiGauge.Row.of(tags, () -> values.getOrDefault(tags, Double.NaN)))
            .toList());
  }
}
