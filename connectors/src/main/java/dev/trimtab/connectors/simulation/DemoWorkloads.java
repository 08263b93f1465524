package dev.trimtab.connectors.simulation;

import static dev.trimtab.connectors.simulation.Curve.bursts;
import static dev.trimtab.connectors.simulation.Curve.constant;
import static dev.trimtab.connectors.simulation.Curve.daily;
import static dev.trimtab.connectors.simulation.Curve.leak;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The demo's cluster. Most of it asks for too much; the comments name the exceptions. */
final class DemoWorkloads {
  static final Instant START = Instant.parse("2025-03-03T07:00:00Z");

  /** These cannot run beside their replacements. */
  static final Set<String> STATEFUL = Set.of("shop/search", "analytics/sessions");

  private static final Duration HISTORY = Duration.ofDays(21);
  private static final long MEBIBYTE = 1L << 20;
  private static final double CPU_NOISE = 0.05;
  private static final double MEMORY_NOISE = 0.01;

  private DemoWorkloads() {}

  static List<Workload> all() {
    return List.of(
        pipeline("pipeline/calibrate/worker", 1).requests(4000, 8192).replicas(1, 1, 1),
        pipeline("pipeline/flag-rfi/worker", 2).requests(4000, 6144).replicas(0.8, 0.8),
        pipeline("pipeline/grid-maps/worker", 3).requests(3000, 6144).replicas(0.7),
        new Draft("shop/storefront/web", "frontend", daily(0.2, 0.8), daily(600, 900))
            .requests(2000, 4096)
            .replicas(1, 0.95, 0.9, 1),
        // One shard is far busier than the others.
        new Draft("shop/search/index", "backend", daily(0.5, 1.4), daily(2600, 3000))
            .requests(4000, 8192)
            .replicas(0.4, 1, 0.55),
        // Short of CPU every afternoon.
        new Draft("shop/checkout/api", "backend", daily(0.25, 0.9), daily(620, 800))
            .requests(500, 1024)
            .replicas(1, 0.95),
        // Misbehaves: it needs nearly all its memory, but only between samples.
        new Draft("shop/thumbnails/resizer", "backend", daily(0.2, 0.4), spikyMemory())
            .requests(1000, 2048)
            .replicas(1, 1),
        // Too young to size.
        new Draft("shop/recommendations/api", "backend", constant(0.3), constant(700))
            .aged(Duration.ofHours(3))
            .requests(2000, 4096)
            .replicas(1),
        new Draft("analytics/reports/worker", "batch", bursts(4, 0.1, 1.5), bursts(4, 900, 2400))
            .requests(4000, 8192)
            .replicas(1, 0.9),
        new Draft("analytics/events/consumer", "backend", bursts(5, 0.2, 0.6), daily(500, 640))
            .requests(1500, 2048)
            .replicas(1, 0.85),
        // Leaks, and has nearly reached its request.
        new Draft("analytics/sessions/cache", "backend", constant(0.22), leakingMemory())
            .requests(250, 2048)
            .replicas(1),
        new Draft("platform/ingress/proxy", "frontend", daily(0.08, 0.25), daily(150, 190))
            .requests(500, 512)
            .replicas(1, 1),
        new Draft("platform/logs/shipper", "monitoring", bursts(6, 0.04, 0.1), constant(120))
            .requests(250, 384)
            .replicas(1, 0.7, 0.5),
        // Already right.
        new Draft("platform/dns/server", "backend", constant(0.09), constant(140))
            .requests(100, 170)
            .replicas(1, 1));
  }

  private static Draft pipeline(String name, long seed) {
    Curve load = new MixedWaves(seed);
    return new Draft(name, "batch", load, load.times(600).plus(constant(1500)))
        .annotated("trimtab.dev/model", "emd-lstm");
  }

  private static Curve spikyMemory() {
    return daily(600, 700).withHiddenSpikes(1950);
  }

  private static Curve leakingMemory() {
    return leak(START.minus(HISTORY).getEpochSecond(), Duration.ofDays(28), 800, 2410);
  }

  /** A workload in the making, in cores and mebibytes. */
  private static final class Draft {
    private final String name;
    private final String tier;
    private final Curve cores;
    private final Curve mebibytes;
    private Map<String, String> annotations = Map.of();
    private Duration age = HISTORY;
    private Resources requests = new Resources(0, 0);

    Draft(String name, String tier, Curve cores, Curve mebibytes) {
      this.name = name;
      this.tier = tier;
      this.cores = cores;
      this.mebibytes = mebibytes;
    }

    Draft annotated(String key, String value) {
      annotations = Map.of(key, value);
      return this;
    }

    Draft aged(Duration age) {
      this.age = age;
      return this;
    }

    Draft requests(long millicores, long memoryMebibytes) {
      requests = new Resources(millicores, memoryMebibytes * MEBIBYTE);
      return this;
    }

    /** One replica for each scale, which multiplies its load. */
    Workload replicas(double... scales) {
      List<Load> loads = new ArrayList<>();
      for (double scale : scales) {
        long seed = (name + loads.size()).hashCode();
        loads.add(
            new GeneratedLoad(
                START.minus(age).getEpochSecond(),
                cores.times(scale).withNoise(seed, CPU_NOISE),
                mebibytes.times(scale * MEBIBYTE).withNoise(~seed, MEMORY_NOISE)));
      }
      Map<String, String> labels = Map.of("app", Workload.appOf(name), "tier", tier);
      return new Workload(name, labels, annotations, requests, List.copyOf(loads));
    }
  }
}
