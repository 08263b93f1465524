package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Gives each host the best curve to be had: learned, rated, the other hosts', or a guess. */
final class Curves {
  /** The guess is the paper's server: 234 W idle, 1,000 W at most, and a limit of 800 W. */
  private static final double PEAK_OVER_LIMIT = 1.25;

  private static final double IDLE_OVER_PEAK = 0.234;

  private Curves() {}

  /** By host name, in the order given. */
  static Map<String, Gauge> gauges(Map<Host, Metering> read) {
    Map<String, PowerCurve> own = new HashMap<>();
    read.forEach(
        (host, metering) -> own(host, metering).ifPresent(curve -> own.put(host.name(), curve)));
    double[] slopes =
        own.values().stream().mapToDouble(PowerCurve::wattsPerCore).sorted().toArray();
    OptionalDouble usual =
        slopes.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(slopes[slopes.length / 2]);
    Map<String, Gauge> gauges = new LinkedHashMap<>();
    read.forEach(
        (host, metering) -> {
          PowerCurve curve =
              own.computeIfAbsent(host.name(), name -> assumed(host, metering, usual));
          gauges.put(host.name(), new Gauge(host, metering, curve));
        });
    return gauges;
  }

  private static Optional<PowerCurve> own(Host host, Metering metering) {
    return CurveFit.learn(metering.watts(), metering.cores(), host.cores())
        .or(metering::rated)
        .filter(curve -> curve.wattsPerCore() > 0 && Double.isFinite(curve.wattsPerCore()));
  }

  private static PowerCurve assumed(Host host, Metering metering, OptionalDouble usualSlope) {
    Series watts = metering.watts();
    DoubleSummaryStatistics range =
        Arrays.stream(watts.since(watts.lastTime() - Assessor.HISTORY.toSeconds()).values())
            .filter(Double::isFinite)
            .summaryStatistics();
    double peak = Math.max(PEAK_OVER_LIMIT * metering.limitWatts(), range.getMax());
    double slope = usualSlope.orElse((1 - IDLE_OVER_PEAK) * peak / Math.max(1, host.cores()));
    double idle =
        CurveFit.idleWatts(watts, metering.cores(), slope)
            .orElse(Math.min(range.getMin(), IDLE_OVER_PEAK * peak));
    return new PowerCurve(idle, slope, PowerCurve.Source.ASSUMED);
  }
}
